//! The Kriegspiel referee, each player's view, and the `.ksg` file.
