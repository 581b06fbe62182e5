//! Reads blobs on demand, through one `git cat-file --batch` for each thread that asks.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

use gix_hash::ObjectId;

use crate::host::git::Git;
use crate::model::tree::MAX_FILE_BYTES;

pub struct Objects {
    git: Git,
    idle: Mutex<Vec<Batch>>,
}

struct Batch {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Objects {
    pub fn new(git: Git) -> Self {
        Self { git, idle: Mutex::default() }
    }

    /// Appends the blob to `buffer`, stopping one byte past [`MAX_FILE_BYTES`].
    pub fn read(&self, id: ObjectId, buffer: &mut Vec<u8>) -> io::Result<()> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut batch = waiting.map_or_else(|| Batch::start(&self.git), Ok)?;
        batch.read(id, buffer)?;
        idle().push(batch);
        Ok(())
    }
}

impl Batch {
    fn start(git: &Git) -> io::Result<Self> {
        let mut command = git.command(&["cat-file", "--batch"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { child, answers })
    }

    fn read(&mut self, id: ObjectId, buffer: &mut Vec<u8>) -> io::Result<()> {
        self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let size = header.trim_end().split_once(" blob ").and_then(|(_, size)| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other("git does not have its content"))?;
        let kept = self.answers.by_ref().take(size.min(MAX_FILE_BYTES + 1)).read_to_end(buffer)? as u64;
        // A line break follows the content.
        let rest = size - kept + 1;
        match io::copy(&mut self.answers.by_ref().take(rest), &mut io::sink())? == rest {
            true => Ok(()),
            false => Err(io::Error::other("git stopped in the middle of it")),
        }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // It may be stuck on an answer that nobody reads. Either call fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
