//! Opens a file in the user's editor.
