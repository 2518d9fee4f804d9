# The everyday commands; docs/contributing.md describes them. CMake does the building.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all install dist amalgamation
.PHONY: test demo godot godot-demo js js-test playground bench check coverage fuzz docs format clean

# Installs a group of packages, then builds a target. CMake is configured every time, so that it
# finds whatever has been installed since it last looked. A third argument goes before that, and a
# fourth is CMake's.
define build
@tools/packages.sh $(1)
@mkdir -p $(BUILD)
@$(3) cmake -S . -B $(BUILD) -DCMAKE_BUILD_TYPE=Release $(4) >$(BUILD)/configure.log
@cmake --build $(BUILD) --parallel $(JOBS) --target $(2)
endef

with_godot = GODOT=$$(tools/get-godot) && export GODOT &&
# Status 3 means a system on which the user must install Godot.
with_any_godot = { GODOT=$$(tools/get-godot) || [ $$? = 3 ]; } && export GODOT &&

all:
	$(call build,program,lurk_cli)

install:
	$(call build,program,lurk_installed,,-DCMAKE_INSTALL_PREFIX:PATH="$(PREFIX)")
	DESTDIR="$(DESTDIR)" cmake --install $(BUILD)

amalgamation:
	packaging/amalgamate.sh $(BUILD)/dist

dist: amalgamation
	@tools/packages.sh dist
	@JOBS=$(JOBS) packaging/dist.sh $(BUILD)/dist

# CMake leaves out a part whose package it cannot find, and says so. Here that is an error,
# but for Godot where it cannot be fetched.
test:
	$(call build,test,all,$(with_any_godot))
	@! grep 'Lurk: .* need' $(BUILD)/configure.log | grep -v -e benchmark -e Godot
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error
	@sed -n 's/^-- \(Lurk: .* need.*Godot.*\)/Left out. \1/p' $(BUILD)/configure.log

demo: all
	$(BUILD)/lurk run scenes/stealth.json --picture $(BUILD)/demo.png
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(launchctl managername 2>/dev/null)" = Aqua ]; \
	then $(BUILD)/lurk play scenes/yard.json || echo "The demo ends without its window."; \
	else echo "With a display, try: $(BUILD)/lurk play scenes/yard.json"; fi

godot:
	$(call build,godot,lurk_godot,$(with_godot))
	@$(with_godot) JOBS=$(JOBS) bindings/godot/release.sh $(BUILD)

godot-demo:
	$(call build,core,lurk_godot,$(with_godot))
	@$(with_godot) "$$GODOT" --path $(BUILD)/godot

js:
	@tools/packages.sh js
	@JOBS=$(JOBS) tools/js.sh $(BUILD) build

js-test: all
	@tools/packages.sh browser
	@JOBS=$(JOBS) tools/js.sh $(BUILD) build test

playground:
	@tools/packages.sh js
	@JOBS=$(JOBS) tools/js.sh $(BUILD) build build:playground
	@echo "The playground is in $(BUILD)/playground. Serve that folder with any web server."

bench:
	$(call build,bench,lurk_bench,$(with_any_godot))
	$(BUILD)/lurk-bench $(WORKLOADS)

check:
	@tools/packages.sh check
	@BUILD=$(BUILD) JOBS=$(JOBS) tools/check.sh $(CHECKS)

coverage:
	@tools/packages.sh test
	@BUILD=$(BUILD) JOBS=$(JOBS) tools/coverage.sh

fuzz:
	@tools/packages.sh fuzz
	@BUILD=$(BUILD) JOBS=$(JOBS) tests/fuzz/run.sh $(TARGETS)

docs:
	$(call build,program,lurk_pages lurk_cli)
	$(BUILD)/lurk schema >$(BUILD)/scene.schema.json
	$(BUILD)/tools/settings-page >$(BUILD)/settings.md
	$(BUILD)/tools/rules-page >$(BUILD)/rules.md
	tools/reference.sh >$(BUILD)/reference.md
	cp $(BUILD)/reference.md docs/reference.md
	cp $(BUILD)/settings.md docs/settings.md
	cp $(BUILD)/rules.md docs/kinds/rules.md
	cp $(BUILD)/scene.schema.json docs/scene.schema.json

format:
	@tools/packages.sh format
	tools/sources.sh c h | xargs clang-format -i

clean:
	rm -rf $(BUILD)
