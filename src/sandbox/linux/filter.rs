//! The seccomp filter, in the kernel's classic BPF.

use std::io;
use std::os::fd::OwnedFd;

use libc::{
    AT_EMPTY_PATH, BPF_ABS, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, ENOSYS,
    MSG_FASTOPEN, SECCOMP_RET_ALLOW as ALLOW, SECCOMP_RET_ERRNO, SECCOMP_RET_USER_NOTIF as NOTIFY,
    sock_filter,
};
use seccompy::bpf::Architecture;
use seccompy::{FilterWithListenerFlags, set_filter_with_listener};

use super::calls::{self, Call, Use};

const ABSENT: u32 = SECCOMP_RET_ERRNO | ENOSYS as u32;

/// Offsets in `seccomp_data`. That of an argument leads to its lower half.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const fn argument(index: usize) -> u32 {
    16 + 8 * index as u32
}

type Program = Vec<sock_filter>;

/// Filters this thread's calls, and gives the descriptor on which the supervised ones arrive.
pub(super) fn install(is_a_browser: bool) -> io::Result<OwnedFd> {
    let program = program(is_a_browser);
    let flags = |ignore_non_fatal_signals| FilterWithListenerFlags {
        ignore_non_fatal_signals,
        // Or kernels before 5.16 slow the bot down, to guard it against itself.
        spec_allow: true,
        ..FilterWithListenerFlags::default()
    };
    // From Linux 5.19, a signal need not break off a call that is with the supervisor.
    let listener = set_filter_with_listener(flags(true), &program);
    listener.or_else(|_| set_filter_with_listener(flags(false), &program)).map_err(io::Error::other)
}

fn program(is_a_browser: bool) -> Program {
    let mut by_number = when(BPF_JGT, calls::NEWEST as u32, give(ABSENT));
    let mut add =
        |number: libc::c_long, action: Program| by_number.extend(when(BPF_JEQ, number as u32, action));
    for (number, call) in calls::supervised() {
        match call {
            Call::File(how, _) if is_a_browser && how != Use::Alter => {}
            // That is how the C library asks about a file that is open.
            Call::File(Use::Look(Some(flags)), _) => {
                add(number, by_flag(flags, AT_EMPTY_PATH, ALLOW, NOTIFY))
            }
            // Process 0 is the caller, or its group.
            Call::Process => {
                add(number, [load(argument(0)), when(BPF_JEQ, 0, give(ALLOW)), give(NOTIFY)].concat())
            }
            _ => add(number, give(NOTIFY)),
        }
    }
    calls::ABSENT.iter().for_each(|&number| add(number, give(ABSENT)));
    calls::SENDS.iter().for_each(|&(number, flags)| add(number, by_flag(flags, MSG_FASTOPEN, ABSENT, ALLOW)));

    // The calls of another processor, such as those of a 32-bit program, have other numbers.
    let is_native = statement(BPF_JMP | BPF_JEQ, Architecture::compile_time_arch() as u32);
    let foreign = [vec![sock_filter { jt: 1, ..is_native }], give(ABSENT)].concat();
    [load(ARCHITECTURE), foreign, load(NUMBER), by_number, give(ALLOW)].concat()
}

fn by_flag(index: usize, flag: i32, with: u32, without: u32) -> Program {
    [load(argument(index)), when(BPF_JSET, flag as u32, give(with)), give(without)].concat()
}

/// Runs `action`, which is short and gives a result, if what was loaded passes `test` against `value`.
fn when(test: u32, value: u32, action: Program) -> Program {
    [vec![sock_filter { jf: action.len() as u8, ..statement(BPF_JMP | test, value) }], action].concat()
}

fn load(offset: u32) -> Program {
    vec![statement(BPF_LD | BPF_W | BPF_ABS, offset)]
}

fn give(result: u32) -> Program {
    vec![statement(BPF_RET, result)]
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}
