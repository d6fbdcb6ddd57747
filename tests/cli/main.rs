//! The `clarify` command from outside, as real processes on real files.

#[path = "../support/sandbox/mod.rs"]
mod sandbox;

#[cfg(unix)]
#[path = "../support/host.rs"]
mod host;
#[path = "../support/mcp.rs"]
mod mcp;

#[cfg(target_os = "linux")]
mod access;
mod answering;
mod asking;
mod branches;
mod checking;
mod colleagues;
mod corrections;
#[cfg(unix)]
mod courier;
mod disputes;
mod editors;
mod envelopes;
#[cfg(unix)]
mod gate;
mod guards;
mod hook;
mod impostors;
mod inbox;
mod jobs;
mod journals;
mod manners;
// Its commands are a POSIX shell's.
#[cfg(unix)]
mod manual;
mod mischief;
mod missions;
mod moves;
#[cfg(unix)]
mod outbox;
mod pinned;
mod platforms;
mod publishing;
mod recall;
mod receipts;
mod record;
mod recovery;
#[cfg(unix)]
mod remotes;
mod replies;
mod repositories;
mod rounds;
mod sending;
mod serving;
mod setup;
mod sharing;
mod stress;
mod teamwork;
mod undo;
mod unread;
mod words;
