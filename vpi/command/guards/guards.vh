// The parts from which indices.c builds a guard. `v` is a vector or an array, and a select takes
// `count` of its elements, from index `first` upwards. Verilator folds all that is constant here.

// An index has its own width and sign, whatever it is used in.
`define GAMEVPI_INDEX(i) $signed(64'(($bits(i))'(i)))
`define GAMEVPI_MIN(a, b) (int'(a) < int'(b) ? int'(a) : int'(b))

// OUTSIDE holds if none of the selected elements exists, and OVERHANGS if any of them does not.
`define GAMEVPI_OUTSIDE(v, first, count) \
    ($unsigned((first) + (int'(count) - 1 - int'($low(v)))) >= 64'(int'(count) - 1 + int'($size(v))))
`define GAMEVPI_OVERHANGS(v, first, count) \
    ((first) < int'($low(v)) || (first) > int'($high(v)) + 1 - int'(count))

`define GAMEVPI_ELEMENT_BITS(v) (int'($bits(v)) / int'($size(v)))
`define GAMEVPI_COUNTS_DOWN(v) (int'($left(v)) >= int'($right(v)))

// A select that overhangs is cut from the nearest that fits, with `fill` on both sides. `shape` is
// `v` with constant indices.
`define GAMEVPI_FITTING(shape, count) `GAMEVPI_MIN(count, $size(shape))
`define GAMEVPI_NEAREST(shape, first, count) \
    ((first) < int'($low(shape)) ? int'($low(shape)) \
                                 : int'($high(shape)) + 1 - `GAMEVPI_FITTING(shape, count))
`define GAMEVPI_OVERHANGING(v, shape, first, count, fill) \
    $signed(($bits(fill))'( \
        {fill, v[`GAMEVPI_NEAREST(shape, first, count) +: `GAMEVPI_FITTING(shape, count)], fill} >> \
        `GAMEVPI_ELEMENT_BITS(shape) * (`GAMEVPI_COUNTS_DOWN(shape) \
            ? (first) - `GAMEVPI_NEAREST(shape, first, count) + int'(count) \
            : `GAMEVPI_NEAREST(shape, first, count) - (first) + `GAMEVPI_FITTING(shape, count))))

// The element of a value that belongs at index `first` + `k` of `v`.
`define GAMEVPI_ELEMENT(value, v, k, count) \
    value[`GAMEVPI_ELEMENT_BITS(v) * (`GAMEVPI_COUNTS_DOWN(v) ? (k) : int'(count) - 1 - (k)) \
          +: `GAMEVPI_ELEMENT_BITS(v)]
