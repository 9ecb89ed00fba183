//! Errors as codes, with a message for each thread.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use noisefield::{Error, ErrorKind, with_default_float_mode};

use noisefield_status::*;

/// How a call went. After a failure, `noisefield_last_error` has the cause.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum noisefield_status {
    /// It worked.
    NOISEFIELD_OK = 0,
    /// The recipe is wrong.
    NOISEFIELD_ERROR_RECIPE = 1,
    /// The recipe is too large, too deep or too much work.
    NOISEFIELD_ERROR_LIMIT = 2,
    /// An argument is wrong, such as an unknown name or a value out of range.
    NOISEFIELD_ERROR_ARGUMENT = 3,
    /// A pointer is null.
    NOISEFIELD_ERROR_NULL = 4,
    /// The buffer is too short. Nothing was written.
    NOISEFIELD_ERROR_SHORT_BUFFER = 5,
    /// A bug in noisefield. Please report it.
    NOISEFIELD_ERROR_INTERNAL = 6,
    /// The caller asked to stop.
    NOISEFIELD_ERROR_CANCELLED = 7,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) struct Failure(pub noisefield_status, pub String);

impl Failure {
    pub fn argument(message: String) -> Self {
        Self(NOISEFIELD_ERROR_ARGUMENT, message)
    }

    /// An error whose span points into `recipe`.
    pub fn within(error: &Error, recipe: &str) -> Self {
        let status = match error.kind() {
            ErrorKind::Recipe => NOISEFIELD_ERROR_RECIPE,
            ErrorKind::Limit => NOISEFIELD_ERROR_LIMIT,
            ErrorKind::Cancelled => NOISEFIELD_ERROR_CANCELLED,
            _ => NOISEFIELD_ERROR_ARGUMENT,
        };
        let before = error.span().and_then(|span| recipe.get(..span.start));
        let place = before.map_or_else(String::new, |before| {
            let line = before.matches('\n').count() + 1;
            let column = before.chars().rev().take_while(|&each| each != '\n').count() + 1;
            format!("line {line}, column {column}: ")
        });
        let help = error.help().map_or_else(String::new, |help| format!("; {help}"));
        Self(status, format!("{place}{error}{help}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::within(&error, "")
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Text for C, which has no way to hold a NUL.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Runs the body of an exported function in the default floating-point mode, and lets no panic out.
pub(crate) fn report(body: impl FnOnce() -> Result) -> noisefield_status {
    let body = || with_default_float_mode(body);
    // Fields never change, so a panic leaves none half made.
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(NOISEFIELD_ERROR_INTERNAL, format!("a bug in noisefield: {cause}")))
    });
    let Err(Failure(status, message)) = result else { return NOISEFIELD_OK };
    // While a thread exits, the message may have no place left.
    _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// The cause of this thread's last failure, with its place in the recipe and the likely fix, or ""
/// if there was none. The text lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn noisefield_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        let cause = "cause";
        assert_eq!(report(|| panic!("some {cause}")), NOISEFIELD_ERROR_INTERNAL);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a bug in noisefield: some cause"));
        assert_eq!(report(|| panic!("fixed text")), NOISEFIELD_ERROR_INTERNAL);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a bug in noisefield: fixed text"));
    }
}
