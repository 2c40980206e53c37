//! One process's CPU time and peak memory.
//!
//! Linux counts a parent's memory in its child's peak, so each process is started by a fresh copy
//! of this program, which holds no puzzles.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use wait4::Wait4;

const SERVE: &str = "--measure-one";

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_bytes: u64,
    /// How many processes were stopped at the cap.
    pub capped: usize,
}

impl Usage {
    pub fn fastest(self, other: Self) -> Self {
        Self { wall: self.wall.min(other.wall), ..if other.cpu < self.cpu { other } else { self } }
    }

    pub fn total(usages: &[Self]) -> Self {
        usages.iter().fold(Self::default(), |total, usage| Self {
            cpu: total.cpu + usage.cpu,
            wall: total.wall + usage.wall,
            peak_bytes: total.peak_bytes.max(usage.peak_bytes),
            capped: total.capped + usage.capped,
        })
    }
}

pub fn run(words: &[String], input: &Path, output: &Path, cap: Duration) -> anyhow::Result<Usage> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([SERVE, &cap.as_secs().to_string()]).args(words);
    let report = command.stdin(File::open(input)?).stdout(File::create(output)?).output()?;
    let text = String::from_utf8_lossy(&report.stderr);
    ensure!(report.status.success(), "{text}");
    let (cpu, wall, peak_bytes, was_killed): (u64, u64, u64, bool) = serde_json::from_str(&text)?;
    let cpu = Duration::from_micros(cpu);
    // The kernel enforces the cap by ticks, so a stopped process may show somewhat less.
    let is_capped = was_killed && cpu >= cap.mul_f64(0.9);
    ensure!(is_capped || !was_killed, "{} was killed after {cpu:.1?}", words[0]);
    Ok(Usage {
        cpu: if is_capped { cap } else { cpu },
        wall: Duration::from_micros(wall),
        peak_bytes,
        capped: is_capped.into(),
    })
}

/// Plays the fresh copy, if the arguments ask for that.
pub fn serve_if_asked() -> Option<anyhow::Result<()>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [flag, cap, program, rest @ ..] = &arguments[..] else { return None };
    (flag == SERVE).then(|| {
        limit_cpu_seconds(cap.parse()?)?;
        let start = Instant::now();
        let child = Command::new(program).args(rest).stderr(Stdio::null()).spawn();
        let ended = child.with_context(|| format!("cannot run {program}"))?.wait4()?;
        let usage = ended.rusage;
        eprint!(
            "[{}, {}, {}, {}]",
            (usage.utime + usage.stime).as_micros(),
            start.elapsed().as_micros(),
            usage.maxrss,
            ended.status.code().is_none()
        );
        Ok(())
    })
}

/// Children inherit the limit.
#[cfg(unix)]
fn limit_cpu_seconds(seconds: u64) -> std::io::Result<()> {
    use rustix::process::{Resource, Rlimit, setrlimit};
    Ok(setrlimit(Resource::Cpu, Rlimit { current: Some(seconds), maximum: Some(seconds) })?)
}

#[cfg(not(unix))]
fn limit_cpu_seconds(_seconds: u64) -> std::io::Result<()> {
    Ok(())
}
