/* A ring of blocks. The model fills them, and a second thread replays those that are full. Only one
 * thread is ever in the rest of gamevpi. */
#include <pthread.h>

#include "io/programs/child.h"
#include "verilator/verilator.h"

/* The ring holds more than a frame, so that the model keeps running while one is compared or
 * saved. */
enum { RING_BLOCKS = 48 };
/* After each checkpoint, every page that is written must be copied. A run that leaves checkpoints
 * waits for each frame anyway, so it uses only a few blocks. */
enum { FEW_BLOCKS = 3 };

static struct {
    struct model_block blocks[RING_BLOCKS];
    int columns[RING_BLOCKS];  /* how many columns each block has room for */
    uint64_t passed, replayed; /* how many blocks the thread has been given, and has finished */
    uint64_t used;             /* how many of the blocks are in the ring */
    enum { NOT_STARTED, HAS_THREAD, HAS_ONE_CORE } state;
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
} ring = {.used = RING_BLOCKS,
          .lock = PTHREAD_MUTEX_INITIALIZER,
          .has_changed = PTHREAD_COND_INITIALIZER};

static _Noreturn void *replay_for_ever(void *unused)
{
    (void)unused;
    pthread_mutex_lock(&ring.lock);
    for (;;) {
        while (ring.replayed == ring.passed)
            pthread_cond_wait(&ring.has_changed, &ring.lock);
        const struct model_block block = ring.blocks[ring.replayed % ring.used];
        pthread_mutex_unlock(&ring.lock);
        replay(&block);
        pthread_mutex_lock(&ring.lock);
        ring.replayed++;
        pthread_cond_signal(&ring.has_changed);
    }
}

/* A forked child does not inherit the replay thread. */
static void forget_thread(void)
{
    ring.state = NOT_STARTED;
    pthread_mutex_init(&ring.lock, NULL);
    pthread_cond_init(&ring.has_changed, NULL);
}

static void wait_for_room(uint64_t most_waiting)
{
    pthread_mutex_lock(&ring.lock);
    while (ring.passed - ring.replayed > most_waiting)
        pthread_cond_wait(&ring.has_changed, &ring.lock);
    pthread_mutex_unlock(&ring.lock);
}

struct model_block *blocks_get_empty(int columns, bool uses_few)
{
    if (uses_few && ring.used != FEW_BLOCKS) {
        wait_for_room(0);
        ring.used = FEW_BLOCKS;
    }
    wait_for_room(ring.used - 1);
    struct model_block *block = &ring.blocks[ring.passed % ring.used];
    int *room = &ring.columns[ring.passed % ring.used];
    if (*room <= columns) {
        *room = columns + 1;
        block->cells = memory_resize(block->cells, (size_t)*room, BLOCK_STRIDE);
        block->times = memory_resize(block->times, BLOCK_ROWS, sizeof *block->times);
    }
    return block;
}

static bool start_thread(void)
{
    pthread_t thread;
    return child_count_cores() > 1 && pthread_atfork(NULL, NULL, forget_thread) == 0 &&
           pthread_create(&thread, NULL, replay_for_ever, NULL) == 0;
}

void blocks_pass_on(struct model_block *full, bool may_use_thread)
{
    if (may_use_thread && ring.state == NOT_STARTED)
        ring.state = start_thread() ? HAS_THREAD : HAS_ONE_CORE;
    if (!may_use_thread || ring.state != HAS_THREAD) {
        wait_for_room(0);
        replay(full);
        return;
    }
    pthread_mutex_lock(&ring.lock);
    ring.passed++;
    pthread_cond_signal(&ring.has_changed);
    pthread_mutex_unlock(&ring.lock);
}
