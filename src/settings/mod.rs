//! `CCHESS.DFT`, the dialing directory and the macros.
