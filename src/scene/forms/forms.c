#include "forms.h"

#include "settings.h"

void lks_allow_form(lks_keys *keys, const lks_form *form) {
  for (; form; form = form->base) {
    for (const lks_key *key = form->keys; key->name; key++)
      lks_allow(keys, (const char *const[]){key->name, NULL});
    for (size_t i = 0; i < form->def_count; i++) lks_allow_settings(keys, form->defs[i]);
  }
}

bool lks_check_form(lks_loader *loader, const lks_node *node, const lks_form *form) {
  lks_keys keys = {0};
  lks_allow_form(&keys, form);
  return lks_check_keys(loader, node, &keys);
}
