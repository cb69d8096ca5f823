#pragma once

#include "cli/command.h"
#include "report/profile/profile.h"

// As text or JSON. Returns the exit status: a kernel with a fault fails, and a slow one does not.
int print_profile(const Invocation *call, const Profile *profile, const Source *source,
                  const Card *card);
