#!/bin/sh
# How the baselines and the report in this folder were made, by the `verify` of commit ad30de4.
# They stand for files that users have stored, so never replace them with those of a later release.
# The script writes into the current folder, which must hold a copy of the inputs.
set -eu

verify sweep --boards 1-9,2x5 --moves 0-60,3000 --save-baseline sweep.baseline
verify run --solution knight.py --boards 3-8 --moves 0-60 --sample 40 --seed 7 --save-baseline run.baseline
verify check results.csv --rel 1e-9 --save-baseline check.baseline
verify check single.csv --float f32 --save-baseline single.baseline

# One row of nan.csv is NaN, so these two fail, with exit code 1.
verify check nan.csv --save-baseline nan.baseline || [ $? = 1 ]
verify check nan.csv --format json >nan.json || [ $? = 1 ]

# The files in last/ were made in the same way by the `verify` of commit 96aaf82.
cd last
verify run --solution ../../../solutions/sound/backward.c --save-baseline default.baseline --json default.json
verify sweep --boards 5 --moves 20-22 --json whole.json --markdown report.md --junit report.xml \
    --svg report.svg --csv cases.csv

# These two runs fail. A NaN and a crash have no finite error.
verify check ../nan.csv --save-baseline nan.baseline || [ $? = 1 ]
verify run --boards 6,8 --sample 20 --save-baseline crash.baseline -- false || [ $? = 1 ]
