// The notation of the tables of forms.
#ifndef LURK_SCENE_FORMS_ROWS_H
#define LURK_SCENE_FORMS_ROWS_H

#include "forms.h"
#include "parts.h"

#define VALUE(sort, ...) (&(const lks_value){.type = LKS_##sort, __VA_ARGS__})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define SWITCH VALUE(SWITCH, .min = 0)
#define OFF VALUE(OFF, .min = 0)
#define NOTHING VALUE(NULL, .min = 0)
#define NUMBER(least, most) VALUE(NUMBER, .min = (least), .max = (most))
#define WHOLE(least, most) VALUE(WHOLE, .min = (least), .max = (most))
#define TEXT(most) VALUE(TEXT, .max = (most))
#define WORD(...) VALUE(WORD, .words = WORDS(__VA_ARGS__))
#define LIST(least, most, of) VALUE(LIST, .min = (least), .max = (most), .item = (of))
#define TABLE(of) VALUE(TABLE, .item = (of))
#define EITHER(...) VALUE(EITHER, .choices = (const lks_value *const[]){__VA_ARGS__, NULL})
#define OBJECT(name) VALUE(OBJECT, .form = &lks_##name##_form)
#define SETTINGS(of) VALUE(SETTINGS, .def = LURK_DEF_##of)
#define SETTING(of, name) VALUE(SETTING, .def = LURK_DEF_##of, .words = WORDS(name))
#define SHARED(name, of) VALUE(SHARED, .words = WORDS(name), .item = (of))

#define ANY_TEXT TEXT(0)
#define NAME TEXT(LURK_MAX_NAME)
#define COORDINATE NUMBER(-LURK_MAX_COORDINATE, LURK_MAX_COORDINATE)
#define LENGTH NUMBER(0, LURK_MAX_COORDINATE)
#define SECONDS NUMBER(0, LURK_MAX_SCENE_SECONDS)
#define POINT SHARED("point", LIST(2, 3, COORDINATE))
#define PAIR LIST(2, 2, POINT)
#define PLACE EITHER(POINT, NAME)
#define ALERTNESS WORD("calm", "drowsy", "alert")
#define LIGHT EITHER(NUMBER(0, 1), WORD("world"))
#define MANY(name) LIST(0, LKS_MAX_ITEMS, OBJECT(name))

#define KEY(name, value, help)                                                                     \
  { name, LKS_OPTIONAL, value, NULL, help }
#define PRESET(name, value, initial, help)                                                         \
  { name, LKS_OPTIONAL, value, initial, help }
#define NEEDED(name, value, help)                                                                  \
  { name, LKS_REQUIRED, value, NULL, help }
#define SHAPE(name, value, help)                                                                   \
  { name, LKS_SHAPE, value, NULL, help }

#endif
