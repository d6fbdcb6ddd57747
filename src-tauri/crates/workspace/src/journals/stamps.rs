//! What a record is stamped with: the time, a random id, and its place in this computer's order.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

use crate::documents::files::{PATIENCE, take_lock};

pub(crate) fn now() -> String {
    time_of(SystemTime::now())
}

pub(crate) fn time_of(time: SystemTime) -> String {
    format!("{:.3}", jiff::Timestamp::try_from(time).unwrap_or_default())
}

pub(crate) fn random_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// One more than the counter at this path. The clock is only its floor, for a counter that is lost.
pub(super) fn next_order(counter: &Path) -> u64 {
    let floor = jiff::Timestamp::now().as_microsecond().unsigned_abs();
    let count = || {
        let _lock = take_lock(&counter.with_extension("lock"), PATIENCE)?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(counter)?;
        let mut last = [0; 8];
        let last = file.read_exact(&mut last).map_or(0, |()| u64::from_be_bytes(last));
        // One that is this high is damaged, and would soon run out.
        let next = if last < 1 << 60 { floor.max(last + 1) } else { floor };
        file.rewind().and_then(|()| file.write_all(&next.to_be_bytes()))?;
        io::Result::Ok(next)
    };
    count().unwrap_or(floor)
}
