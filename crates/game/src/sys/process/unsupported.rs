//! Where there is no reaper to end a program's children, no program is started.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use super::{Launch, Pipe, ProcessEvent, Usage};
use crate::sys::SystemError;

#[derive(Clone, Debug, Default)]
pub struct Children(());

impl Children {
    pub fn dismiss(&self, _grace: Duration) {}
}

pub enum Process {}

impl Process {
    pub fn spawn(_: &Launch, _: &Children) -> Result<Self, SystemError> {
        Err(SystemError::Other(io::ErrorKind::Unsupported.into()))
    }

    pub fn send(&mut self, _: &[u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn close_input(&mut self) {}

    pub fn wait(&mut self, _: Option<Duration>, _: impl FnMut(Pipe, &[u8])) -> ProcessEvent {
        match *self {}
    }

    pub fn exit_status(&self) -> Option<ExitStatus> {
        None
    }

    pub fn usage(&mut self, _: Option<u64>) -> Option<Usage> {
        None
    }
}

pub fn describe_exit(status: ExitStatus) -> String {
    status.to_string()
}

pub fn was_killed_for_limit(_: ExitStatus) -> bool {
    false
}
