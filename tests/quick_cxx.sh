#!/bin/sh
# The C++ compiler for CI, where most models run for less time than they take to optimise.
exec c++ "$@" -O1
