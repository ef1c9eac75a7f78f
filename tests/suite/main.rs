//! The library and the program, used from outside. One binary, so that it links once.

mod api_0_1;
mod api_0_2;
#[cfg(target_os = "linux")]
mod bench;
mod bots;
mod champion;
mod cli;
mod compare;
mod config;
#[cfg(target_os = "linux")]
mod course;
#[cfg(unix)]
mod crashes;
mod dialects;
mod distinct_games;
mod docs;
mod downloads;
mod duel;
mod evaluations;
mod feedback;
mod fixtures;
mod foreign_csvs;
mod games;
#[cfg(target_os = "linux")]
mod gradebooks;
mod grades;
#[cfg(target_os = "linux")]
mod hints;
#[cfg(target_os = "linux")]
mod kept_code;
mod layout;
mod learning;
mod losses;
#[cfg(target_os = "linux")]
mod made_up_class;
mod many_entrants;
#[cfg(target_os = "linux")]
mod memory_limits;
#[cfg(target_os = "linux")]
mod mocks;
#[cfg(target_os = "linux")]
mod naming;
mod papers;
mod replays;
mod report;
#[cfg(target_os = "linux")]
mod reported_numbers;
mod resume;
mod review;
mod rules;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod saved_versions;
#[cfg(target_os = "linux")]
mod saving;
mod search;
mod search_play;
mod search_shortcuts;
#[cfg(feature = "web")]
mod serve;
mod shards;
#[cfg(target_os = "linux")]
mod signals;
mod slurm;
mod solving;
#[cfg(target_os = "linux")]
mod supervision;
mod support;
mod textbook;
mod tmux;
mod tournaments;
#[cfg(target_os = "linux")]
mod tuning;
#[cfg(target_os = "linux")]
mod unplayed;
mod verify;
mod versions;
#[cfg(target_os = "linux")]
mod view_bots;
mod views;
