//! Console games, learnt by experiment.

mod terminal;
