"""Records from other people's servers, in their native formats. No other part of bibsite uses the network."""
