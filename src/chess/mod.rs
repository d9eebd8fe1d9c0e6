//! This module has boards, moves, games and results. The board holds any position: legality is a
//! question asked of it.

mod game;
mod legality;
mod material;
mod moves;
mod notation;
mod outcome;
mod position;
mod reach;

pub use game::Game;
pub use legality::{Illegal, Legality, Unplayable};
pub use material::material_lead;
pub use moves::{Move, square_from_number, square_number};
pub use notation::{NotationError, WrittenMove, read_typed_move};
pub use outcome::{Ending, Outcome, color_name, role_name};
pub use position::{FenError, Position, Unmovable};
pub use reach::{is_check, is_mate};
pub use shakmaty::{Board, ByColor, CastlingSide, Color, File, Piece, Rank, Role, Square};
