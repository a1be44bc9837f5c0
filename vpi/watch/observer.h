/* Watches an instance of a known design, and hands it each time step once that is complete. */
#pragma once

#include "run/screens/design_source.h"

/* observer_list.c. The kind whose signals the instance has, or NULL. */
const struct design_kind *observer_recognise(handle_t instance);
/* The instance's screen, made on first use. `kind` may be NULL for any known design. */
struct design_source *observer_find(struct call_site *site, handle_t instance,
                                    const struct design_kind *kind, struct error *error);
/* False, after an error that ends the run, if the design is more than its model can follow. */
bool observer_fits(struct call_site *site, const struct design_source *source);
/* Checks the design's rules from now on. The options are RULE_OPTIONS. */
void observer_check(struct call_site *site, struct design_source *source,
                    const struct options *options);
/* For +gamevpi.check_rules. Call before time starts. */
void observers_check_all(struct run *run);

/* description.c. Takes what the instance's parameters say. */
void description_read_parameters(struct design_source *source);
/* Takes what the options say. While the testbench loads, the first call to give a setting wins. */
bool description_read_options(struct design_source *source, const struct options *options,
                              struct error *error);
/* Takes pokes=. */
bool description_read_pokes(struct design_source *source, const struct options *options,
                            struct error *error);

/* observer.c. NULL after an error. */
struct design_source *observer_new(struct call_site *site, const char *name, handle_t instance,
                                   const struct design_kind *kind);
handle_t observer_instance(const struct design *design);
handle_t observer_memory(const struct design *design, int memory);
/* From now on the setting follows the signal. If the signal is NULL, it has this fixed value. */
void observer_set(struct design *design, int setting, handle_t signal, uint64_t value);
/* From now on the order of changes matters, since the testbench writes these registers. */
void observer_expect_pokes(struct design *design, unsigned registers);
