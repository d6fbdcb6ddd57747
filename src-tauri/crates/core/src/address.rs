//! A repository's address, from whatever a person pastes. It is never an option or a command.

use serde::{Deserialize, Serialize};

use crate::text::{digest, pattern};
use crate::{Error, Result};

const LONGEST_TEXT: usize = 10_000;

/// It holds no login.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address(String);

impl Address {
    /// Takes an address, a link to one of the repository's pages, or a message that has either.
    pub fn read(text: &str) -> Result<Self> {
        let url = pattern!(
            r"^(?i:(https?|ssh|git))://(?:([^/]*)@)?([A-Za-z0-9\[][A-Za-z0-9._:\[\]-]*)(/[^?#]+)"
        );
        let short = pattern!(r"^[A-Za-z0-9_][A-Za-z0-9._-]*@[A-Za-z0-9][A-Za-z0-9._-]*:[\w~/]\S*$");
        let page = pattern!(
            r"^((?:/[^/]+){2,}?)/(?:-|pulls?|pull-requests|pullrequest|tree|blob|issues|src/branch)(?:/.*)?$"
        );
        let of_word = |word: &str| {
            let word = word.trim_start_matches(['<', '(', '"', '“', '\'', '`']);
            let word = word.trim_end_matches(['>', ')', '"', '”', '\'', '`', ',', '.']);
            let Some(parts) = url.captures(word) else {
                return short.is_match(word).then(|| word.to_owned());
            };
            let (scheme, host) = (parts[1].to_lowercase(), parts[3].to_lowercase());
            let (user, path) = match parts.get(2).map(|user| user.as_str()) {
                _ if scheme.starts_with("http") => (String::new(), page.replace(&parts[4], "$1")),
                Some(user) if !pattern!(r"^\w[\w.-]*$").is_match(user) => return None,
                user => (user.map(|user| format!("{user}@")).unwrap_or_default(), parts[4].into()),
            };
            Some(format!("{scheme}://{user}{host}{path}"))
        };
        let is_folder =
            |line: &&str| pattern!(r"^(?:file:///|/[^/]|[A-Za-z]:[/\\])").is_match(line);
        let text = Some(text).filter(|text| text.len() <= LONGEST_TEXT).unwrap_or_default();
        let found = text.lines().map(str::trim).find(is_folder).map(String::from);
        let found = found.or_else(|| text.split_whitespace().find_map(of_word));
        let found = found.filter(|address| !address.contains(char::is_control));
        found.map(|address| Self(address.trim_end_matches('/').into())).ok_or_else(|| {
            let example = "https://github.com/OWNER/NAME";
            Error::Invalid(format!(
                "there is no repository's address in that; give one such as {example}"
            ))
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn bare(&self) -> &str {
        self.0.trim_end_matches(".git").trim_end_matches(['/', '\\'])
    }

    pub fn name(&self) -> &str {
        self.bare().rsplit(['/', '\\', ':']).next().unwrap_or_default()
    }

    /// The same with `.git` and without.
    pub fn id(&self) -> String {
        digest(self.bare().as_bytes())
    }

    /// Its scheme and host, where that takes a password.
    pub fn site(&self) -> Option<&str> {
        Some(pattern!(r"^https?://[^/]+").find(&self.0)?.as_str())
    }

    /// Its page on the web. Null for a folder.
    pub fn page(&self) -> Option<String> {
        if self.site().is_some() {
            return Some(self.bare().into());
        }
        let parts = pattern!(
            r"^(?:(?:ssh|git)://(?:[^/@]*@)?([^/:]+)(?::[0-9]+)?/|[^/@]+@([^/:]+):/?)(.+)$"
        )
        .captures(self.bare())?;
        Some(format!("https://{}/{}", parts.get(1).or(parts.get(2))?.as_str(), &parts[3]))
    }

    /// The page of the pull request that has this ref, if it is one's.
    pub fn pull_request(&self, name: &str) -> Option<String> {
        let parts = pattern!(r"^refs/(pull|merge-requests)/([0-9]+)/head$").captures(name)?;
        let page = self.page()?;
        let kind = match &parts[1] {
            "pull" if page.split('/').nth(2)?.contains("github") => "pull",
            "pull" => "pulls",
            _ => "-/merge_requests",
        };
        Some(format!("{page}/{kind}/{}", &parts[2]))
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn an_address_is_found_in_what_people_paste() {
        let plain = "https://github.com/acme/shop";
        for (text, address) in [
            (" https://GitHub.com/acme/shop/\r\n", plain),
            ("https://github.com/acme/shop/pull/12/files#diff-1", plain),
            ("https://pat:s3cr@t@github.com/acme/shop?tab=readme", plain),
            ("> Dana asks you to add <https://github.com/acme/shop>.", plain),
            ("https://gitlab.com/a/b/c/-/merge_requests/3", "https://gitlab.com/a/b/c"),
            ("https://github.com/acme/tree", "https://github.com/acme/tree"),
            ("git@github.com:acme/shop.git", "git@github.com:acme/shop.git"),
            ("ssh://git@host:2222/shop", "ssh://git@host:2222/shop"),
            ("Paste this:\n/srv/my repos/shop.git\n", "/srv/my repos/shop.git"),
        ] {
            assert_eq!(Address::read(text).unwrap().as_str(), address);
        }
        let short = Address::read("git@github.com:acme/shop.git").unwrap();
        assert_eq!(short.pull_request("refs/pull/7/head").unwrap(), format!("{plain}/pull/7"));
    }

    #[test]
    fn an_option_or_a_command_is_no_address() {
        for text in [
            "",
            "--upload-pack=touch x",
            "ext::sh -c id",
            "ssh://-oProxyCommand=id/x",
            "ssh://-oProxyCommand=id@host/x",
            "-u@host:shop",
            "git@host:--upload-pack=id",
            "pat@example.com",
        ] {
            assert!(Address::read(text).is_err(), "{text}");
        }
    }
}
