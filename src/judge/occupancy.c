#include "judge/occupancy.h"

#include "run/profile.h"

// NVIDIA's figures for compute capabilities 9.0, 8.0, 8.9, 8.6 and 7.5.
static const Card cards[] = {{"h100", "an H100", 64, 32, 228, 1024, 128},
                             {"a100", "an A100", 64, 32, 164, 1024, 128},
                             {"rtx4090", "an RTX 4090", 48, 24, 100, 1024, 128},
                             {"rtx3090", "an RTX 3090", 48, 16, 100, 1024, 128},
                             {"t4", "a T4", 32, 16, 64, 0, 256}};

const Card *default_card(void)
{
    return cards;
}

const Card *card_named(const char *key, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cards); i++) {
        if (g_ascii_strcasecmp(key, cards[i].key) == 0)
            return &cards[i];
        g_string_append_printf(keys, "%s%s", i ? ", " : "", cards[i].key);
    }
    fail(error, FAILURE_USAGE, "unknown card \"%s\"; the cards are %s", key, keys->str);
    return NULL;
}

Occupancy occupancy_on(const Card *card, guint group_items, guint local_bytes)
{
    const guint warps = (MAX(group_items, 1) + REQUEST_LANES - 1) / REQUEST_LANES;
    const guint units =
        (local_bytes + card->reserved_bytes + card->unit_bytes - 1) / card->unit_bytes;
    const guint by_size = MIN(card->groups, card->warps / warps);
    const guint by_memory = card->local_kibibytes * 1024 / card->unit_bytes / MAX(units, 1);
    const guint groups = MIN(by_size, by_memory);
    return (Occupancy){groups, (groups * warps * 100 + card->warps / 2) / card->warps,
                       groups * warps == card->warps ? LIMIT_NONE
                       : by_memory < by_size         ? LIMIT_LOCAL_MEMORY
                                                     : LIMIT_GROUP_SIZE};
}
