# The manual against the product.
# needs: viewer display film verilator
load ../e2e/helpers

@test "the task reference has every form, option and plusarg, and no others" {
    steps '$display("simulated");'
    passes +gamevpi.help
    never_says simulated
    echo "$output" >help.txt
    "$PYTHON" "$ROOT/tests/tools/manual.py" reference "$ROOT" help.txt
}

@test "the flag reference is what the option table gives" {
    "$MODULES/gamevpi" --help=markdown | diff - "$ROOT/docs/flags.md"
}

@test "the manual's examples run, and print what it shows" {
    "$PYTHON" "$ROOT/tests/tools/manual.py" examples "$ROOT" "$MODULES"
}

@test "the manual's links lead somewhere" {
    "$PYTHON" "$ROOT/tests/tools/manual.py" links "$ROOT"
}
