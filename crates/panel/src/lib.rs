//! The window of the noughts emulator, for the desktop and the browser.
