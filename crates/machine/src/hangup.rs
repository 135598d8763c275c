//! Whether this process runs under `nohup`.
//!
//! Only `sigaction` tells on every Unix. Neither the standard library nor our libraries for signals
//! offer a safe way to ask it, which is the reason for the `unsafe` here.

#![allow(unsafe_code)]

/// Whether the signal SIGHUP is ignored.
pub fn ignores_hangup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With no new action, the call only fills in `old`.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut old);
        old.sa_sigaction == libc::SIG_IGN
    }
}
