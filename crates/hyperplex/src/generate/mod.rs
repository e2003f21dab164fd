//! Networks and multiplexes drawn from the S1 model.
