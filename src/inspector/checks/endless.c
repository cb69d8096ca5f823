#include "inspector/checks/endless.h"

#include "inspector/checks/ordering.h"
#include "inspector/checks/races.h"
#include "inspector/checks/report.h"
#include "inspector/checks/steering.h"
#include "inspector/machine/memory.h"
#include "inspector/machine/schedule.h"

#include <string.h>

// A window lasts for this share of the steps before it. Logical time is looked at between them.
enum { FIRST_WINDOW = 1 << 15, WINDOW_SHARE = 32, STEPS_BETWEEN_LOOKS = 1 << 14 };

typedef struct Window {
    gint64 steps_left;
    guint64 last_step;
    guint8 *considered; // the blocks that `steering` is of
    Steering steering;
    guint64 salt;  // makes the digests from before a change of `steering` differ from all later
    guint64 state; // all warps' digests together
    guint64 saved, saved_memory, age, saved_age;
} Window;

static guint block_count(const Machine *machine)
{
    return machine->launch.kernel->blocks->len;
}

static void close_window(Endless *endless)
{
    if (!endless->window)
        return;
    steering_clear(&endless->window->steering);
    g_free(endless->window->considered);
    g_clear_pointer(&endless->window, g_free);
}

void endless_begin_launch(Machine *machine)
{
    machine->endless = g_new0(Endless, 1);
    machine->endless->visited = g_malloc0(block_count(machine));
    machine->endless->next_window = MAX(machine->facts->steps * 2, FIRST_WINDOW);
}

void endless_end_launch(Machine *machine)
{
    close_window(machine->endless);
    g_free(machine->endless->visited);
    g_clear_pointer(&machine->endless, g_free);
}

static guint64 hash_bytes(guint64 hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof hash) {
        guint64 word = 0;
        memcpy(&word, (const guint8 *)data + i, MIN(sizeof word, size - i));
        hash += hash_mix(i, word);
    }
    return hash_mix(hash, size);
}

static void digest_warp(Machine *machine, guint64 running)
{
    Window *window = machine->endless->window;
    Warp *warp = machine->warp;
    guint64 hash = hash_mix(hash_mix(window->salt, item_identity(machine, warp->first)), running);
    hash = hash_mix(hash, schedule_state(warp));
    hash = hash_bytes(hash, warp->paths, warp->path_count * sizeof *warp->paths);
    for (guint i = 0; i < window->steering.registers->len; i++)
        hash = hash_bytes(
            hash, register_of(machine, g_array_index(window->steering.registers, Operand, i))->u64,
            sizeof(guint64) * WARP_SIZE);
    window->state ^= warp->digest ^ hash;
    warp->digest = hash;
}

void endless_leave_warp(Machine *machine)
{
    if (machine->endless->window)
        digest_warp(machine, 0);
}

static guint64 hash_memory(const Machine *machine)
{
    Window *window = machine->endless->window;
    guint64 hash = 0;
    for (guint32 number = 1; number < machine->region_count; number++) {
        const Region *region = machine->group->regions[number];
        if (!region || !(window->steering.changing_regions & region_bit(number)))
            continue;
        const size_t size =
            region->stride ? region->size * machine->launch.item_count : region->size;
        hash = hash_bytes(hash, region->bytes, size);
        window->steps_left -= (gint64)(size / 256);
    }
    return hash;
}

static void consider_visited_blocks(Machine *machine)
{
    Window *window = machine->endless->window;
    memcpy(window->considered, machine->endless->visited, block_count(machine));
    steering_clear(&window->steering);
    window->steering = steering_find(&machine->launch, window->considered);
    window->salt = machine->facts->steps;
    window->age = window->saved_age = 0;
}

static void open_window(Machine *machine)
{
    Endless *endless = machine->endless;
    const guint64 steps = machine->facts->steps;
    endless->window = g_new(Window, 1);
    *endless->window =
        (Window){(gint64)(steps / WINDOW_SHARE), steps, g_malloc(block_count(machine))};
    endless->next_window = steps * 2;
    memset(endless->visited, 0, block_count(machine));
    consider_visited_blocks(machine);
}

static bool has_repeated(Machine *machine, guint32 target)
{
    Window *window = machine->endless->window;
    digest_warp(machine, (guint64)target << 32 | machine->lanes);
    const guint64 now = hash_mix(window->state, machine->launch.groups_begun);
    if (window->saved_age && now == window->saved) {
        // Code that has run since may steer by more than was hashed.
        if (memcmp(window->considered, machine->endless->visited, block_count(machine)) != 0) {
            consider_visited_blocks(machine);
            return false;
        }
        if (hash_memory(machine) == window->saved_memory)
            return true;
    }
    if (++window->age >= 2 * window->saved_age) {
        window->saved = now;
        window->saved_memory = hash_memory(machine);
        window->saved_age = window->age;
    }
    return false;
}

static const char *advice_for_endless(const Machine *machine)
{
    if (machine->warp->polls < POLLS_BETWEEN_WARPS)
        return "Check that the loop's body brings its condition nearer to false.";
    if (machine->program->language->lanes_progress)
        return "A retry needs the value that the atomic returned. And never wait for another "
               "work-group: it may not start until this one has ended.";
    return "A retry needs the value that the atomic returned. And never wait for another "
           "work-group, "
           "or for a lock: whoever you wait for may not run until this loop has ended, even in the "
           "same warp.";
}

static void stop(Machine *machine, LLVMValueRef site, bool is_proved)
{
    machine->stopped = true;
    machine->facts->endless = is_proved;
    g_autofree char *who = describe_lane(machine, first_lane(machine->lanes));
    if (is_proved)
        report(machine, VERDICT_TIMEOUT, site, NULL, advice_for_endless(machine),
               "This loop never ends: %s comes round again, no nearer to leaving it.", who);
    else if (findings_verdict(machine->findings) > VERDICT_TIMEOUT)
        report(machine, VERDICT_TIMEOUT, site, NULL,
               "Look for a loop that never ends, or far more work than the task needs.",
               "The kernel had not ended after %lu steps; %s was here.", machine->facts->steps,
               who);
}

void endless_look(Machine *machine, guint32 target, LLVMValueRef site)
{
    Endless *endless = machine->endless;
    const guint64 steps = machine->facts->steps;
    if (steps >= machine->step_limit || machine->group->order->now > RACES_TIME_LIMIT) {
        stop(machine, site, false);
        return;
    }
    if (!endless->window && steps >= endless->next_window)
        open_window(machine);
    Window *window = endless->window;
    if (window) {
        window->steps_left -= (gint64)(steps - window->last_step);
        window->last_step = steps;
        if (has_repeated(machine, target))
            stop(machine, site, true);
        if (window->steps_left < 0)
            close_window(endless);
    }
    endless->next_look = endless->window ? 0 : steps + STEPS_BETWEEN_LOOKS;
}
