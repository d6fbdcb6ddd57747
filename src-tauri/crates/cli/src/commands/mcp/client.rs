//! Which agent calls, where it works, and how long it can wait.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clarify_workspace::{CodingAgent, LONGEST_CALL};
use rmcp::RoleServer;
use rmcp::service::RequestContext;

use super::Server;

/// Several clients give up on a call after a minute.
const SAFE_WAIT: Duration = Duration::from_secs(45);
const ROOTS_PATIENCE: Duration = Duration::from_secs(2);

pub struct Client {
    pub name: String,
    is_editor: bool,
    pub usual_wait: Duration,
    pub longest_wait: Duration,
}

impl Server {
    pub(super) fn client(&self, context: &RequestContext<RoleServer>) -> Client {
        let told = context.client_info();
        let known = told.as_ref().and_then(|told| CodingAgent::calling_itself(&told.name));
        let name = known.map(|known| known.name().into());
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let allowed = self.wait.or(known.and_then(CodingAgent::call_seconds).map(seconds));
        Client {
            name: name.or(told.map(|told| told.title.unwrap_or(told.name))).unwrap_or_default(),
            is_editor: known.is_some_and(CodingAgent::is_editor),
            usual_wait: allowed.unwrap_or(SAFE_WAIT),
            longest_wait: allowed.unwrap_or(seconds(LONGEST_CALL)),
        }
    }

    /// Null where nothing tells which project a call is about.
    pub(super) async fn project(
        &self,
        client: &Client,
        named: Option<&str>,
        context: &RequestContext<RoleServer>,
    ) -> Option<PathBuf> {
        // With no folder open, an editor leaves its variable as it is.
        let given = self.dir.clone().filter(|dir| !dir.to_string_lossy().starts_with("${"));
        let here = self.workspace.real_path(Path::new("."));
        let dir = match (named, given) {
            (Some(named), given) => given.unwrap_or(here).join(named),
            (None, Some(given)) => given,
            (None, None) => match &roots(context).await[..] {
                roots if roots.iter().any(|root| here.starts_with(root)) => here,
                [only] => only.clone(),
                [] if !client.is_editor
                    || here.ancestors().any(|dir| dir.join(".git").exists()) =>
                {
                    here
                }
                _ => return None,
            },
        };
        // Desktop apps start their servers in the home folder, or at the top of the disk.
        let real = self.workspace.real_path(&dir);
        let is_home =
            std::env::home_dir().is_some_and(|home| self.workspace.real_path(&home) == real);
        (real.parent().is_some() && !is_home).then_some(dir)
    }
}

/// The folders that the client has open, where it offers to tell.
#[expect(deprecated, reason = "editors still tell their folder in no other way")]
async fn roots(context: &RequestContext<RoleServer>) -> Vec<PathBuf> {
    if context.peer.peer_info().is_none_or(|told| told.capabilities.roots.is_none()) {
        return Vec::new();
    }
    let listed = tokio::time::timeout(ROOTS_PATIENCE, context.peer.list_roots()).await;
    let roots = listed.into_iter().flatten().flat_map(|listed| listed.roots);
    let folder = |uri: &str| url::Url::parse(uri).ok()?.to_file_path().ok();
    roots.filter_map(|root| folder(&root.uri)).filter(|root| root.is_dir()).collect()
}
