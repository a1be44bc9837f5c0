// Stands in, where no plugin is loaded, for the one check that the lessons' scenarios need.
task automatic \$check_equal (input [31:0] actual, input [31:0] expected, input string what);
  if (actual != expected) $fatal(1, "%s: expected %0d, got %0d", what, expected, actual);
  $display("ok: %s is %0d", what, actual);
endtask
