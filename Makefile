.PHONY: run test quick test-windows check-macos agents gitea pins setup bench pictures bindings format fuzz deb

# Where scripts/setup.sh puts Node.js and Rust, if it has to install them.
export PATH := $(CURDIR)/.tools/node/bin:$(PATH):$(HOME)/.cargo/bin
# These targets build with the same features, so that none compiles the dependencies again.
BUILD := --locked --workspace
PROGRAMS := $${CARGO_TARGET_DIR:-target}/debug
UI := ui/node_modules/.package-lock.json

run: $(UI) ## Opens the app on a copy of the sample projects. With no display, shows them with `clarify`
	scripts/setup.sh run
	cargo build --locked
	$(PROGRAMS)/clarify-desktop --sample || { [ $$? = 3 ] && scripts/tour.sh $(PROGRAMS)/clarify; }

test: setup ## Runs every check. With CLARIFY_SAMPLES set, also the tests on other projects' files
	cd ui && npm run lint && npm run types
	cargo fmt --all --check
	rustfmt --edition 2024 --check tests/fuzz/*.rs tests/pins/*.rs
	cargo clippy $(BUILD) --all-targets -- -D warnings
	cargo clippy --manifest-path tests/fuzz/Cargo.toml -- -D warnings
	cargo generate-lockfile --manifest-path tests/pins/Cargo.toml
	cargo test $(BUILD) --doc
	cargo nextest run $(BUILD)
	cd ui && npm test
	$(if $(CLARIFY_SAMPLES),cargo nextest run $(BUILD) --run-ignored only -E 'binary(core)')

quick: ## Tests the core and the workspace, with no WebKit or Node.js
	cargo test --locked -p clarify-core -p clarify-workspace --lib --tests

test-windows: ## Runs the tests of the core, the workspace and the command line under Wine
	scripts/setup.sh windows
	scripts/test-windows.sh

check-macos: $(UI) ## Type-checks both programs for macOS. Their C and Objective-C parts are left out
	rustup target add aarch64-apple-darwin
	DOCS_RS=1 cargo clippy --locked --target aarch64-apple-darwin -p clarify-desktop -p clarify-cli -p clarify-workspace \
	  --config 'target.aarch64-apple-darwin.mimalloc.rustc-link-lib=[]' -- -D warnings

AGENTS := @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 opencode-ai@1.19.5
agents: $(UI) ## Installs the real agents in target/agents, and runs them against a model on loopback
	npm install --prefix target/agents --no-audit --no-fund --ignore-scripts $(AGENTS)
	node target/agents/node_modules/@anthropic-ai/claude-code/install.cjs
	node target/agents/node_modules/opencode-ai/postinstall.mjs
	PATH="$(CURDIR)/target/agents/node_modules/.bin:$$PATH" cargo test $(BUILD) --test agents --test window -- --ignored --skip pictures

gitea: ## Asks and answers across a real Gitea, which must be on the PATH with jq
	cargo build --locked -p clarify-cli
	PATH="$(CURDIR)/target/debug:$$PATH" tests/gitea.sh

pins: ## Compiles the plugin with no features, beside skill-builder's pins and the oldest Tauri
	cargo clippy --manifest-path tests/pins/Cargo.toml -- -D warnings

setup: $(UI) ## Installs what the tests need
	scripts/setup.sh test

$(UI): ui/package-lock.json
	scripts/setup.sh run
	cd ui && npm ci --include=dev --no-audit --no-fund

bench: setup ## Prints the figures of docs/performance.md, and more
	cargo build $(BUILD) --release --bins --bench speed --bench memory
	cargo bench $(BUILD) --bench speed -- $(ONLY)
	@cargo bench $(BUILD) --quiet --bench memory -- $(ONLY)

pictures: setup ## Makes the pictures in docs/ again, and one of every screen in target/screens
	cargo test $(BUILD) --test window -- --ignored pictures

bindings: ## Writes ui/bindings/index.ts from the Rust types
	UPDATE_BINDINGS=1 cargo test $(BUILD) --lib bindings

format: $(UI)
	cargo fmt --all
	rustfmt --edition 2024 tests/fuzz/*.rs tests/pins/*.rs
	cd ui && npm run format

SECONDS ?= 300
TARGETS ?= read write reply receipt
fuzz: ## Fuzzes the readers, the answer writer, and the readers of replies and receipts
	cargo fuzz --version || cargo install --locked cargo-fuzz
	for target in $(TARGETS); do \
	  mkdir -p tests/fuzz/corpus/$$target && \
	  cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none -O -a $$target tests/fuzz/corpus/$$target fixtures \
	    -- -max_total_time=$(SECONDS) -max_len=3000 -timeout=5 || exit 1; \
	done

deb: $(UI) ## Builds the .deb in target/release/bundle/deb
	scripts/setup.sh run
	scripts/installer.sh deb
