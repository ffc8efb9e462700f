//! Level generation by wave function collapse.
