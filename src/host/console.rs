//! On Windows, a double click gives the program a console that nobody asked for.

/// Closes the console if no shell shares it.
#[allow(unsafe_code)]
pub fn close_if_alone() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };

    let mut process = 0;
    // SAFETY: the list has room for the one ID that is asked for, and null stands for no handle.
    unsafe {
        if GetConsoleProcessList(&raw mut process, 1) == 1 && FreeConsole() != 0 {
            // The closed handles' numbers may be given to files, which a message must not reach.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}
