//! What `memory_mb` counts.
