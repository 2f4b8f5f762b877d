//! Runs a program on a case and records the conversation. Nothing here judges it.

mod conversation;
mod dice;
mod direct;
mod game;
mod heap;
mod invoked;
mod linked;
mod patience;
mod program;
mod protocol;
mod request;
mod runnable;
mod server;
mod terminal;
mod time_budget;
mod way;
mod written;

pub use conversation::{Conversation, Ending, Voice};
pub use dice::Dice;
pub use game::play;
pub use heap::{Heap, MemoryFault, Misuse};
pub use program::Program;
pub use request::{Request, Switches, draw_offset, may_be_own_name};
pub use runnable::{Invocation, Linked, Runnable};
pub use time_budget::{TimeBudget, Timed};
pub use way::{Order, Reduction, Way};
