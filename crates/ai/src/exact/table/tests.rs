use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{fs, thread};

use arena2048_game::options::PrepareError;

use super::store::LayerPart;
use super::*;

const TOP: u64 = 40;
const LAYERS: usize = 20;
const WIDTH: usize = 100;

/// Each of a layer's numbers is the sum of those in the two layers above. With working parts, only
/// the last number is kept.
#[derive(Default)]
struct Fibonacci {
    has_working: bool,
    version: u32,
    kept_bytes: u64,
    memory: u64,
    solved: AtomicUsize,
}

impl Fibonacci {
    fn new(has_working: bool) -> Self {
        Self {
            has_working,
            ..Self::default()
        }
    }

    fn take_count(&self) -> usize {
        self.solved.swap(0, Relaxed)
    }
}

impl LayeredProblem for Fibonacci {
    fn identity(&self) -> TableIdentity {
        TableIdentity {
            name: "fibonacci".into(),
            version: self.version,
            settings: self.has_working.to_string(),
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let layer = |half| Layer {
            sum: 2 * half,
            work: 1.0,
            kept_bytes: self.kept_bytes,
            working_bytes: if self.has_working { 800 } else { 0 },
        };
        (1..=TOP / 2).rev().map(layer).collect()
    }

    fn memory(&self) -> u64 {
        self.memory
    }

    fn solve(
        &self,
        sum: u64,
        above: &EarlierLayers,
        workers: &LayerWorkers,
    ) -> Result<SolvedLayer, TableError> {
        let number = |sum, index: usize| {
            let part = if self.has_working {
                above.working(sum)
            } else {
                above.kept(sum)
            };
            assert_eq!(part.is_some(), sum <= TOP);
            part.map_or(index as u64, |part| part.as_slice::<u64>()[index])
        };
        let numbers = LayerBytes::filled(WIDTH, |numbers: &mut [u64]| {
            workers.fill(numbers, 7, |start, chunk| {
                for (index, slot) in (start..).zip(chunk) {
                    *slot = number(sum + 2, index) + number(sum + 4, index);
                }
            })
        })?;
        self.solved.fetch_add(1, Relaxed);
        let first_kept = if self.has_working { WIDTH - 1 } else { 0 };
        Ok(SolvedLayer {
            kept: numbers[8 * first_kept..].to_vec(),
            working: self.has_working.then_some(numbers),
        })
    }
}

fn never_stop(_: f64) -> Result<(), PrepareError> {
    Ok(())
}

fn stop_at(limit: f64) -> impl Fn(f64) -> Result<(), PrepareError> {
    move |share| {
        if share < limit {
            Ok(())
        } else {
            Err("stopped".into())
        }
    }
}

fn assert_right(table: &SolvedTable) {
    let (mut above, mut this) = (99, 99);
    for sum in (1..=TOP / 2).rev().map(|half| 2 * half) {
        (above, this) = (this, above + this);
        let numbers = table.layer(sum).unwrap().as_slice::<u64>();
        assert_eq!(numbers.last(), Some(&this));
    }
    assert!(table.layer(TOP + 2).is_none());
}

fn scratch() -> (tempfile::TempDir, Cache) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path().join("cache"));
    (folder, cache)
}

#[test]
fn a_table_is_solved_once_and_shared() {
    let (_folder, cache) = scratch();
    for problem in [Fibonacci::new(false), Fibonacci::new(true)] {
        assert!(cache.find(&problem).is_none());
        let table = cache.solve(&problem, &never_stop).unwrap();
        assert_right(&table);
        assert!(Arc::ptr_eq(&table, &cache.find(&problem).unwrap()));
        drop(table);
        assert_right(&cache.solve(&problem, &never_stop).unwrap());
        assert_eq!(problem.take_count(), LAYERS);

        let version = 1;
        assert!(cache.find(&Fibonacci { version, ..problem }).is_none());
    }
}

#[test]
fn a_stopped_build_resumes_and_leaves_only_the_table() {
    for has_working in [false, true] {
        let (_folder, mut cache) = scratch();
        cache.checkpoint_every = Duration::ZERO;
        let problem = Fibonacci::new(has_working);
        for limit in [0.049, 0.499] {
            let error = cache.solve(&problem, &stop_at(limit)).unwrap_err();
            assert_eq!(error.to_string(), "stopped");
        }
        let store = cache.store(&problem.identity());
        fs::write(store.folder().join("20.layer.1.arena-draft"), "half").unwrap();
        assert_right(&cache.solve(&problem, &never_stop).unwrap());
        assert_eq!(problem.take_count(), LAYERS);
        // The layers, the lock and about.txt.
        assert_eq!(fs::read_dir(store.folder()).unwrap().count(), LAYERS + 2);
    }
}

#[test]
fn a_damaged_checkpoint_is_not_resumed_from() {
    let (_folder, mut cache) = scratch();
    cache.checkpoint_every = Duration::ZERO;
    let problem = Fibonacci::new(true);
    cache.solve(&problem, &stop_at(0.499)).unwrap_err();
    let checkpoint = cache
        .store(&problem.identity())
        .path(LayerPart::Working, 22);
    let mut bytes = fs::read(&checkpoint).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::remove_file(&checkpoint).unwrap();
    fs::write(checkpoint, bytes).unwrap();
    assert_right(&cache.solve(&problem, &never_stop).unwrap());
    assert_eq!(problem.take_count(), 10 + LAYERS);
}

#[test]
fn any_damage_to_a_layer_is_noticed_and_repaired() {
    for (has_working, solved_again) in [(false, 1), (true, 6)] {
        let (_folder, cache) = scratch();
        let problem = Fibonacci::new(has_working);
        cache.solve(&problem, &never_stop).unwrap();
        problem.take_count();
        let store = cache.store(&problem.identity());
        let path = store.path(LayerPart::Kept, 30);
        let whole = fs::read(&path).unwrap();
        let flipped = (0..72).map(|index| {
            let mut bytes = whole.clone();
            bytes[index] ^= 4;
            bytes
        });
        let cut = [0, 9, 64, whole.len() - 1].map(|length| whole[..length].to_vec());
        let other_layer = fs::read(store.path(LayerPart::Kept, 32)).unwrap();
        for damaged in flipped.chain(cut).chain([other_layer]) {
            fs::remove_file(&path).unwrap();
            fs::write(&path, damaged).unwrap();
            assert!(cache.find(&problem).is_none());
            assert_right(&cache.solve(&problem, &never_stop).unwrap());
            assert_eq!(problem.take_count(), solved_again);
        }
    }
}

#[test]
fn a_second_builder_waits_and_uses_the_work_of_the_first() {
    let (_folder, cache) = scratch();
    let problem = Fibonacci::new(true);
    let (first_is_halfway, halfway) = mpsc::channel();
    let (let_go, released) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let (cache, problem) = (&cache, &problem);
        scope.spawn(move || {
            let pause_halfway = |share| {
                if share > 0.499 && first_is_halfway.send(()).is_ok() {
                    let _ = released.recv();
                }
                Ok(())
            };
            assert_right(&cache.solve(problem, &pause_halfway).unwrap());
        });
        halfway.recv().unwrap();
        cache.solve(problem, &stop_at(0.0)).unwrap_err();

        let let_go = std::cell::Cell::new(Some(let_go));
        let release_first = |share| {
            assert!(share > 0.499);
            drop(let_go.take());
            Ok(())
        };
        assert_right(&cache.solve(problem, &release_first).unwrap());
    });
    assert_eq!(problem.take_count(), LAYERS);
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_disk_or_memory_is_refused_with_the_amount() {
    let (_folder, cache) = scratch();
    let refusal = |kept_bytes, memory| {
        let problem = Fibonacci {
            kept_bytes,
            memory,
            ..Fibonacci::default()
        };
        let error = cache.solve(&problem, &never_stop).unwrap_err();
        assert_eq!(problem.take_count(), 0);
        error.to_string()
    };
    let huge = 10u64.pow(16);
    assert!(refusal(huge, 0).contains("need 200000000.0 GB of disk"));
    assert!(refusal(0, huge).contains("needs 10000000.0 GB of memory"));
}
