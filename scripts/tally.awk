# Reads the output of `cargo test`. Lists the skipped tests, and ends with the counts.
# Give it `-v failed=N` and `-v skipped=N` for the other checks. It exits with 1 if anything failed.

# A test program that dies prints no result, and counts as one failure.
function close_unfinished() {
    if (running) failed++
    running = 0
}

/^running [0-9]+ tests?$/ {
    close_unfinished()
    running = 1
    in_failures = 0
    split("", reason)
}

# This is the line that `skip` in tests/support writes.
/^skipped: [^ ]+: / && !in_failures {
    reason[substr($2, 1, length($2) - 1)] = $0
}

# A test that skipped one part and failed in another has failed.
/^failures:$/ { in_failures = 1 }
in_failures && /^    [^ ]+$/ { delete reason[$1] }

/^test result: / && running {
    running = 0
    passed += $4
    failed += $6
    skipped += $8
    # The harness took these for passed.
    for (test in reason) {
        print reason[test]
        passed--
        skipped++
    }
}

END {
    close_unfinished()
    # Tests that do not compile leave no other trace.
    if (cargo_status != 0 && failed == 0) failed = 1
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit (failed > 0)
}
