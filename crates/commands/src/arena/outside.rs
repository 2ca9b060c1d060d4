//! An outside program that speaks the engine protocol. Nothing that it does can stall the match.

use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use turnchart_game::{Budget, Match, Setup};

use crate::lines;

/// How long a program gets to end by itself, or to finish its last words.
const FAREWELL: Duration = Duration::from_millis(200);

/// The program, and its running copies that are between games.
pub(super) struct Outside {
    command: Vec<OsString>,
    patience: Duration,
    idle: Mutex<Vec<Process>>,
}

impl Outside {
    pub fn new(command: &[OsString], patience: Duration) -> Self {
        Self { command: command.to_vec(), patience, idle: Mutex::default() }
    }

    /// Fails if the program cannot be started.
    pub fn try_out(&self) -> Result<(), String> {
        self.start().map(|process| self.keep(process))
    }

    /// One game's conversation. It takes a process only once it has a question.
    pub fn session(&self) -> Session<'_> {
        Session { outside: self, process: None, told: 0 }
    }

    fn start(&self) -> Result<Process, String> {
        let (program, arguments) = self.command.split_first().ok_or("no program is named")?;
        Process::start(Command::new(program).args(arguments))
            .map_err(|error| format!("cannot start `{}`: {error}", program.display()))
    }

    fn keep(&self, process: Process) {
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(process);
        }
    }
}

pub(super) struct Session<'a> {
    outside: &'a Outside,
    process: Option<Process>,
    /// How many tokens of the log the process has been sent.
    told: usize,
}

impl Session<'_> {
    /// The program's move. A process that fails is ended, and the next game gets a new one.
    pub fn think(&mut self, game: &Match, bot: &str, budget: Budget) -> Result<String, String> {
        let (outside, patience) = (self.outside, self.outside.patience);
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let idle = outside.idle.lock().ok().and_then(|mut idle| idle.pop());
                let mut process = idle.map_or_else(|| outside.start(), Ok)?;
                let (name, Setup { seed, options, .. }) = (game.definition().name(), game.setup());
                let options: String = options
                    .iter()
                    .map(|(key, value)| format!(" {key}={}", quoted(value)))
                    .collect();
                process.ask(format!("new {name} seed={seed}{options}"), patience)?;
                process
            }
        };
        // An engine ends the game's own timers by itself.
        let news = game.log().iter().skip(self.told).filter(|entry| entry.seat.is_some());
        let tokens: String = news.map(|entry| format!(" {}", entry.token)).collect();
        if !tokens.is_empty() {
            process.ask(format!("play{tokens}"), patience)?;
        }
        let limits = [("ms", budget.ms.map(u64::from)), ("iterations", budget.iterations)];
        let limits: String = limits
            .iter()
            .filter_map(|(name, most)| Some(format!(" {name}={}", (*most)?)))
            .collect();
        let answer = process.ask(format!("think {bot}{limits}"), patience)?;
        let token = answer["move"].as_str().ok_or("its answer to `think` has no \"move\"")?;
        (self.process, self.told) = (Some(process), game.log().len());
        Ok(token.to_owned())
    }
}

fn quoted(value: &str) -> String {
    if value.contains(|letter: char| letter.is_whitespace() || "\"'".contains(letter)) {
        let one_line = value.replace(char::is_control, " ");
        return format!("\"{}\"", one_line.replace('\\', "\\\\").replace('"', "\\\""));
    }
    value.to_owned()
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            self.outside.keep(process);
        }
    }
}

/// Threads do its writing and reading, since either may block for ever.
struct Process {
    child: Child,
    commands: Option<Sender<String>>,
    answers: Receiver<Result<String, String>>,
    /// The last line of its standard error, once that is closed.
    last_words: Receiver<Option<String>>,
}

impl Process {
    fn start(command: &mut Command) -> io::Result<Self> {
        let (commands, to_write) = mpsc::channel::<String>();
        let ((answer, answers), (say, last_words)) = (mpsc::channel(), mpsc::channel());
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process =
            Self { child: child.spawn()?, commands: Some(commands), answers, last_words };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let ((mut stdin, stdout), stderr) =
            stdin.take().zip(stdout.take()).zip(stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let is_said = |line: &Result<String, String>| line.as_deref() != Ok("");
        thread::Builder::new().spawn(move || {
            let mut lines = lines::of(BufReader::new(stdout)).filter(is_said);
            to_write.iter().try_for_each(|command| {
                stdin.write_all(format!("{command}\n").as_bytes()).ok()?;
                answer.send(lines.next()?).ok()
            })
        })?;
        thread::Builder::new().spawn(move || {
            say.send(lines::of(BufReader::new(stderr)).filter(is_said).flatten().last())
        })?;
        Ok(process)
    }

    fn ask(&mut self, command: String, patience: Duration) -> Result<Value, String> {
        let verb = command.split(' ').next().unwrap_or_default().to_owned();
        // If the program has gone, the wait for its answer tells.
        let _ = self.commands.as_ref().map(|commands| commands.send(command));
        let line = match self.answers.recv_timeout(patience) {
            Ok(line) => {
                line.map_err(|why| format!("its answer to `{verb}` is unreadable: {why}"))?
            }
            Err(RecvTimeoutError::Timeout) => {
                let ms = patience.as_millis();
                return Err(format!(
                    "it did not answer `{verb}` within {ms} ms; --grace allows more"
                ));
            }
            Err(RecvTimeoutError::Disconnected) => {
                let (words, status) = self.end();
                let status = status.map(|status| format!(" ({status})")).unwrap_or_default();
                let words = words.map(|words| format!(": {words}")).unwrap_or_default();
                return Err(format!("it ended without answering `{verb}`{status}{words}"));
            }
        };
        let answer: Value = serde_json::from_str(&line)
            .map_err(|_| format!("its answer to `{verb}` is not JSON: {line:.100}"))?;
        match (answer["ok"].as_bool(), answer["error"].as_str()) {
            (Some(true), _) => Ok(answer),
            (_, Some(why)) => Err(format!("it refused `{verb}`: {why}")),
            _ => Err(format!("its answer to `{verb}` has no \"ok\":true: {line:.100}")),
        }
    }

    /// Closes its input, and stops it if that does not. Gives its last words, and its exit status.
    fn end(&mut self) -> (Option<String>, Option<std::process::ExitStatus>) {
        self.commands = None;
        let words = self.last_words.recv_timeout(FAREWELL).ok().flatten();
        // It has most likely ended already, and then keeps its own status.
        let _ = self.child.kill();
        (words, self.child.wait().ok())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
