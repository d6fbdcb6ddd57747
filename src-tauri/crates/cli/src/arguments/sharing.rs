//! The commands of a shared repository.

use clap::Subcommand;

#[derive(Subcommand)]
pub enum People {
    /// Add a key to .clarify/people. It counts once that is on the default branch
    Add {
        name: String,
        /// A public key's line, or the fingerprint of one that signed a receipt here
        #[arg(required = true, num_args = 1..)]
        key: Vec<String>,
    },
    /// Take a person's keys off .clarify/people
    Remove {
        /// Their name, or the fingerprint of one key
        name: String,
    },
}

#[derive(Subcommand)]
pub enum Remote {
    /// Add a repository, and follow its branches for questions
    Add {
        /// Its address, a pull request's link, or the invitation that `share` printed
        url: String,
    },
    /// Print the added repositories and their projects, as of the last sync
    List,
    /// Remove one. What you answered stays in the journal
    Remove { url: String },
    /// Fetch what is new, and push the Sends that wait; exits 1 where that fails
    Sync,
}
