/* A display on four-wire SPI. A bit is taken at each rising edge of SCK while CS is low, top bit
 * first, and DC at a byte's last bit says whether it is a command or data.
 *
 * Not modelled: reading back, the reset pin, and the waits that a data sheet asks for. */
#pragma once

#include "devices/board.h"

enum { SPI_CLOCK, SPI_DATA, SPI_IS_DATA, SPI_DESELECT, SPI_PINS };

/* SPI_DESELECT may have no signal. It reads panel=, ips=, size= and origin= from the options. It
 * returns NULL after an error, which ends the run. */
struct screen *spi_attach(struct board *board, struct call_site *site,
                          const struct slice pins[SPI_PINS], const struct options *options);
