//! Correcting for many comparisons at once.

/// Holm's adjusted p-values, in the order given. A test that could not be made does not count.
pub(crate) fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let numbered = p_values.iter().enumerate();
    let mut tests: Vec<_> = numbered
        .filter_map(|(index, &p)| Some((index, p?)))
        .collect();
    tests.sort_by(|a, b| a.1.total_cmp(&b.1));

    let mut adjusted = vec![None; p_values.len()];
    let mut floor = 0.0_f64;
    for (rank, &(index, p)) in tests.iter().enumerate() {
        floor = floor.max(p * (tests.len() - rank) as f64).min(1.0);
        adjusted[index] = Some(floor);
    }
    adjusted
}
