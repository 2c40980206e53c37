//! A child process under limits, with nothing of it left running afterwards.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// A thousand times the largest answer.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for output that a process outside the group may be holding open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

pub enum Ending {
    Exited(i32),
    /// By a signal, described.
    Killed(String),
    TimedOut,
    /// It printed too much.
    Flooded,
}

pub struct Finished {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub time: Duration,
}

pub struct Supervisor {
    timeout: Duration,
    /// Set by a signal that asks us to stop. Children have their own process groups, so a
    /// terminal's Ctrl-C does not reach them, and we must end them before we go.
    is_interrupted: Arc<AtomicBool>,
}

impl Supervisor {
    pub fn new(timeout: Duration) -> io::Result<Self> {
        let is_interrupted = Arc::<AtomicBool>::default();
        #[cfg(unix)]
        for number in
            [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP]
        {
            // A second signal ends us at once, in case the first found us waiting for input.
            signal_hook::flag::register_conditional_default(number, Arc::clone(&is_interrupted))?;
            signal_hook::flag::register(number, Arc::clone(&is_interrupted))?;
        }
        Ok(Self { timeout, is_interrupted })
    }

    pub fn run(&self, mut command: Command) -> io::Result<Finished> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let start = Instant::now();
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let chunks = read_in_background(child.stdout.take().expect("it is piped"));
        let mut output: Vec<u8> = Vec::new();
        let ending = loop {
            output.extend(chunks.try_iter().flatten());
            match child.try_wait()? {
                Some(status) => {
                    break status
                        .code()
                        .map_or_else(|| Ending::Killed(status.to_string()), Ending::Exited);
                }
                None if output.len() > MAX_OUTPUT_BYTES => break Ending::Flooded,
                None if start.elapsed() > self.timeout || self.is_interrupted() => {
                    break Ending::TimedOut;
                }
                None => thread::sleep(POLL),
            }
        };
        let time = start.elapsed();
        end_group(&mut child)?;
        if self.is_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let deadline = Instant::now() + LAST_OUTPUT;
        output.extend(
            std::iter::from_fn(|| {
                chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            })
            .flatten(),
        );
        let ending = if output.len() > MAX_OUTPUT_BYTES { Ending::Flooded } else { ending };
        Ok(Finished { ending, output, time })
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(SeqCst)
    }
}

/// Reads to just past the cap.
fn read_in_background(output: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut output = output.take(MAX_OUTPUT_BYTES as u64 + 1);
        let mut buffer: [u8; 8192] = [0; 8192];
        while let Ok(length @ 1..) = output.read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    chunks
}

fn end_group(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        // This fails only if the group is already gone.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    child.kill()?;
    child.wait().map(drop)
}
