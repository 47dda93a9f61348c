// TEMPORARY: empty until its `mod` line leaves lib.rs.
