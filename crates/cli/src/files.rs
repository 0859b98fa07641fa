//! Reading dumps and writing files for the commands.
