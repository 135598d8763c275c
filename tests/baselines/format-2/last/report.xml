<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="verify" tests="1" skipped="0" failures="0" errors="0">
    <testsuite name="verify.sweep" tests="1" skipped="0" errors="0" failures="0">
        <testcase name="board 5x5" classname="verify.sweep.the fast method, boards 5, moves 20-22">
            <system-out>The RMS error is 0 ULP.</system-out>
        </testcase>
    </testsuite>
</testsuites>
