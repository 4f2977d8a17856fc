//! Criterion, and the table of what it measured in this run.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use criterion::{Criterion, SamplingMode, Throughput};

const TIMINGS: &str = "reports/bench/timings.csv";

pub struct Suite {
    criterion: Criterion,
    results: PathBuf,
    started: SystemTime,
    benchmarks: Vec<Benchmark>,
}

struct Benchmark {
    name: String,
    /// One iteration is `count` of these, and the table gives the time of one.
    unit: &'static str,
    count: usize,
}

impl Suite {
    pub fn from_arguments() -> Self {
        let usual = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
        let results = env::var_os("CRITERION_HOME").map_or(usual, PathBuf::from);
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_millis(1200))
            .sample_size(30)
            .nresamples(10_000)
            .output_directory(&results)
            .configure_from_args();
        Self { criterion, results, started: SystemTime::now(), benchmarks: Vec::new() }
    }

    /// Times `operation` on each of `inputs`. Its results must add up to `total`.
    pub fn each<T>(
        &mut self,
        name: &str,
        unit: &'static str,
        inputs: &[T],
        total: usize,
        operation: impl Fn(&T) -> usize,
    ) {
        let all = || std::hint::black_box(inputs).iter().map(&operation).sum::<usize>();
        self.time(Benchmark { name: name.to_owned(), unit, count: inputs.len() }, total, all);
    }

    /// Times a whole job.
    pub fn whole<T: PartialEq + Debug>(&mut self, name: &str, expected: T, job: impl Fn() -> T) {
        self.time(Benchmark { name: name.to_owned(), unit: "run", count: 1 }, expected, job);
    }

    fn time<T: PartialEq + Debug>(&mut self, benchmark: Benchmark, expected: T, job: impl Fn() -> T) {
        let (group, function) = benchmark.name.split_once('/').expect("a name is GROUP/FUNCTION");
        let mut group = self.criterion.benchmark_group(group);
        match benchmark.count {
            1 => group.sample_size(10).sampling_mode(SamplingMode::Flat),
            count => group.throughput(Throughput::Elements(count as u64)),
        };
        group.bench_function(function, |bencher| bencher.iter(|| assert_eq!(job(), expected)));
        group.finish();
        self.benchmarks.push(benchmark);
    }

    /// A run that measured nothing, such as one with `--test`, leaves the file alone.
    pub fn write_timings(self) -> anyhow::Result<()> {
        let rows: String = self.benchmarks.iter().filter_map(|benchmark| self.row(benchmark)).collect();
        if !rows.is_empty() {
            let (path, draft) = (Path::new(TIMINGS), Path::new(TIMINGS).with_extension("part"));
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(&draft, format!("benchmark,mean_ns,low_ns,high_ns,per\n{rows}"))?;
            fs::rename(draft, path)?;
            println!("The timings are in {TIMINGS}.");
        }
        Ok(())
    }

    /// The mean and its 95% confidence interval, if this run measured them.
    fn row(&self, Benchmark { name, unit, count }: &Benchmark) -> Option<String> {
        let path = self.results.join(name).join("new/estimates.json");
        path.metadata().ok()?.modified().ok().filter(|&written| written >= self.started)?;
        let estimates: serde_json::Value = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        let each = |figure: &str| Some(estimates["mean"].pointer(figure)?.as_f64()? / *count as f64);
        let (low, high) =
            (each("/confidence_interval/lower_bound")?, each("/confidence_interval/upper_bound")?);
        Some(format!("{name},{:.1},{low:.1},{high:.1},{unit}\n", each("/point_estimate")?))
    }
}
