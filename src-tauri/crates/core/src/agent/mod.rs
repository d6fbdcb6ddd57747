//! What agents are asked, and what they ask: the jobs of the person's own, and a working agent's requests.

pub mod jobs;
mod outputs;
pub mod refine;
pub(crate) mod request;
