//! What to change on a machine where bubblewrap cannot start.

use std::path::Path;

use arena2048_game::sys::shell_word;

const IN_CONTAINER: &str = "In Docker, start the container with
  --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
In Podman, with
  --security-opt unmask=ALL --security-opt label=disable
That weakens the container itself.";

const NO_NAMESPACES: &str =
    "Outside a container, user namespaces may be switched off. Switch them on with
  sudo sysctl user.max_user_namespaces=15000
or on older Debian with
  sudo sysctl kernel.unprivileged_userns_clone=1";

/// `said` is the error of the program `bubblewrap`.
pub(super) fn for_error(said: &str, bubblewrap: &Path) -> String {
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let advice = if says(&["uid map", "gid map", "setgroups", "RTM_NEW"]) {
        for_apparmor(bubblewrap)
    } else if says(&["mount proc", "make / slave", "pivot_root", "capset"]) {
        IN_CONTAINER.to_owned()
    } else if says(&["Resource temporarily unavailable", "Too many open files"]) {
        "Raise `ulimit -u` and `ulimit -n`, or close other programs.".to_owned()
    } else if says(&["namespace"]) {
        format!("{IN_CONTAINER}\n{NO_NAMESPACES}")
    } else {
        "To see whether bubblewrap works at all, try: bwrap --unshare-all --ro-bind / / true".into()
    };
    advice + "\nFor code that you trust, you can remove `sandbox` instead"
}

fn for_apparmor(bubblewrap: &Path) -> String {
    let program = bubblewrap.canonicalize().unwrap_or(bubblewrap.to_owned());
    let profile = format!(
        "abi <abi/4.0>, profile bwrap \"{}\" flags=(unconfined) {{ userns, }}",
        program.display()
    );
    format!(
        "On Ubuntu 24.04 and later, AppArmor keeps bubblewrap from using user namespaces. Allow it with\n  \
         echo {} | sudo tee /etc/apparmor.d/bwrap\n  \
         sudo apparmor_parser --replace /etc/apparmor.d/bwrap",
        shell_word(&profile)
    )
}
