# A lab of fifteen submissions at 640x480, marked with the manual's command.
# needs: verilator browser
load ../e2e/helpers

@test "each of the lab's submissions gets its verdict, and the class's page works" {
    "$ROOT/tests/lab/hand_in.sh" .
    ENGINE='' gamevpi 1 --each submissions/* --reference=solution --input=lab.keys --frames=60 \
        --time_limit=45 --marks=marks.csv --report=class.html
    says '15 submissions: 7 pass, 6 fail, 1 error, 1 timeout'
    marks '{name for name in rows if verdicts[name] == "pass"} == {"late_colour", "odd_pins", "one_file.v",
        "other_names", "pipelined", "porch_first", "sync_first"}'
    marks 'verdicts["syntax_error"] == "error" and verdicts["hangs"] == "timeout"'
    marks '{name: [title[10:] for title in titles[2:6] if row[title] == "fail"] for name, row in rows.items()
        if row["verdict"] == "fail"} == dict(wide_paddle=["picture"], shifted_ball=["picture"], no_blanking=["blanking"],
        no_divider=["timing"], ignores_reset=["picture", "digits"], double_score=["digits"])'
    marks '"of frame 0 differ" in rows["wide_paddle"]["reason"] and "of frame 4" in rows["ignores_reset"]["reason"]'
    for browser in chromium firefox; do
        "$PYTHON" "$ROOT/tests/tools/read_class.py" $browser 3>&-
    done
}
