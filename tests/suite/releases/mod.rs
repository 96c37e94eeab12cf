//! What differs from one release to the next, and servers whose version says little or lies.

mod additions;
mod guards;
mod sub_agents;
