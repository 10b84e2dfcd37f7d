/** The programs of each family, so that one is found with no family loaded. names.test.ts writes this file. */
export const NAMES: Readonly<Record<string, string>> = {
  shell: `
    . : R [ ash bash builtin busybox caffeinate caller chronic cmd.exe command compgen csh dash disown doas echo ed
    emacs env erl eval ex exec false fish flock ghci gstdbuf gtime gtimeout gxargs help history info ionice ipython
    ipython3 irb jobs jshell kill ksh mksh mktemp most nano nice nohup nu nvi nvim parallel pkexec powershell
    powershell.exe printenv printf pry pwd pwsh pwsh.exe rtk run0 runuser script setsid sh source stdbuf su sudo
    sudoedit taskset tcsh test time timeout times true type ulimit umask unalias unbuffer vi view vim wait watch
    xargs xvfb-run zsh`,
  text: `
    ack ag ast-grep awk base32 base64 bc bzgrep cloc col column comm cut dos2unix egrep envsubst expand expr factor
    fgrep fmt fold gawk gbase64 gcut ggrep ghead gnl god gojq grep gsed gseq gshuf gsort gtac gtail gtr guniq gwc hd
    head hexdump iconv jaq join jq less mac2unix mawk more nawk nl numfmt od paste perl pr rev rg rgrep scc sd sed
    seq shuf sort strings tac tail tokei tomlq tr tsort unexpand uniq unix2dos wc xmllint xq xxd xzgrep yq zegrep
    zfgrep zgrep zless`,
  files: `
    7z 7za 7zr 7zz b2sum b3sum basename bat batcat bfs bsdtar bunzip2 bzcat bzip2 cat chattr chflags chgrp chmod
    chown cksum cmp colordiff cp crc32 csplit dd df diff diff3 diffstat dir dirname du exa eza fd fdfind file find
    gcat gchmod gchown gcp gcsplit gdd gdf gdiff gdu getfacl gfind ginstall gio gln gls gmkdir gmv gpatch greadlink
    grealpath grm gshred gsplit gstat gtar gtee gtouch gtruncate gunzip gzcat gzip install link ln locate ls lsattr
    lsd lz4cat md5 md5sum mdfind mkdir mkfifo mlocate mv namei patch pathchk perl-rename pigz plocate prename
    readlink realpath rename rm rmdir sdiff setfacl sha1sum sha224sum sha256 sha256sum sha384sum sha512sum shasum
    shred split sponge stat sum tar tee touch trash trash-cli trash-put tree truncate unlink unpigz unxz unzip unzstd
    vdir xattr xxhsum xz xzcat zcat zip zipinfo zstd zstdcat`,
  git: `
    bfg git git-filter-repo git-lfs hg hub jj python:git_filter_repo svn`,
  forge: `
    gh glab`,
  system: `
    adduser apk apropos apt apt-cache apt-get apt-mark aptitude arch asdf at atrm batch blkdiscard brew c++filt cal
    cfdisk chage choco chpasswd chsh circo clear code convert crontab cryptsetup csrutil cursor date defaults deluser
    direnv diskutil dmesg dnf dot dpkg dpkg-query dscl dseditgroup dwarfdump fdisk fdp ffmpeg ffprobe findmnt
    firewall-cmd fkill flatpak fnm free fuser gdate gdb gdisk getconf getent goenv gpasswd groupadd groupdel groupmod
    groups gvm halt hostname hostnamectl htop hyperfine id idea identify ifconfig insmod iostat ip ip6tables iptables
    jenv jot journalctl kextload kill-port killall killall5 last launchctl ldd lldb locale localectl logname losetup
    lsb_release lsblk lscpu lsmod lsof lspci lsusb ltrace magick man mdls microdnf mkcert mkdosfs mke2fs mkfs mkfs.*
    mkswap modprobe mogrify mount mpstat neato netstat networksetup newfs newfs_apfs newfs_hfs newfs_msdos nft nix nm
    nodenv nproc nvidia-smi nvm nvram objdump open osascript otool pacman pandoc parted paru passwd pbcopy pbpaste
    pdfinfo pdftotext perf pfctl pgrep pidof pkg pkill plutil pm2 port poweroff ps pstree pvcreate pvremove pyenv
    rbenv rc-service readelf reboot renice rmmod rpm rvm schtasks scoop sdk service setcap setenforce setsebool
    sfdisk sgdisk shutdown size skill sleep snap spctl ss strace subl supervisorctl sw_vers swapoff swapon sync
    sysadminctl sysctl system_profiler systemctl systemd-detect-virt systemd-run systemsetup taskkill tccutil telinit
    timedatectl top tput tty ufw umount uname update-ca-certificates update-ca-trust uptime useradd userdel usermod
    users usleep uuidgen valgrind visudo vm_stat vmstat volta w whatis whereis which who whoami winget wipefs wl-copy
    wl-paste wslview xclip xcode-select xdg-open xsel yay yes yum zed zypper`,
  ecosystems: `
    Rscript _mocha act actionlint adb alejandra ansible-lint ant artisan astro attw autoconf autoflake automake
    autopep8 autoreconf ava babel babel-node bandit basedpyright bats bazel bazelisk behat benchstat biber bibtex
    biome black brakeman buck2 buf buildifier bun bundle bundler bunx busted c++ c8 cabal cargo carton cc cfn-lint
    changeset checkstyle clang clang++ clang-format clang-tidy clj clj-kondo clojure cmake cmake-format codesign
    codespell commitlint composer conan conc concurrently conda conftest console corepack coverage cppcheck cpplint
    cross cross-env crystal cspell ctest cucumber cucumber-js cue cypress daphne dart deadcode del-cli deno depcheck
    depcruise deptry detekt devbox django-admin dmypy docformatter docusaurus dotenv dotenv-cli dotenvx dotnet
    dotnet-ef doxygen dprint dub dune dupl editorconfig-checker electron-vite elixir elm elm-review elm-test env-cmd
    erb_lint errcheck esbuild eslint eslint_d expo fantomas fastapi flake8 flask flit flutter forge fourmolu fvm g++
    gatsby gcc gci gdformat gdlint gem gersemi gfortran ginkgo gleam go gocyclo gofmt gofumpt goimports golangci-lint
    golines google-java-format gopls goreleaser gosec gotestsum govulncheck gradle gradlew graphql-codegen grunt gulp
    gunicorn hadolint hardhat hatch hlint html-validate htmlhint hugo hypercorn iex ineffassign interrogate isort jar
    jasmine java javac javadoc javap jdeps jekyll jest jiti jscpd jsonlint julia karma knip kotlinc ktfmt ktlint
    kube-linter kubeconform lake latexmk lein lerna lessc lightningcss lint-imports lipo lua luacheck luajit lualatex
    luarocks madge mamba markdownlint markdownlint-cli2 maturin mdbook mdformat melos meson micromamba mill mix
    mkdirp mkdocs mocha mockery mockgen mvn mvnd mvnw mypy nest next ng nilaway nimble ninja nix-shell nixfmt node
    nodejs nodemon nox np npm npm-run-all npm-run-all2 npx nuxi nuxt nx nyc ocamlformat opa opam openapi-typescript
    ormolu ovsx oxfmt oxlint parallel_rspec paratest parcel patch-package pdflatex pdm pest php php-cs-fixer phpcbf
    phpcs phpmd phpstan phpunit pint pio pip pip-audit pip-compile pip-sync pip3 pip3.10 pip3.11 pip3.12 pip3.13
    pip3.14 pipenv pipx pixi pkg-config pkgconf pkl platformio playwright pnpm pnpx pod poetry postcss premove
    prettier promtool protoc prove psalm publint py.test pycodestyle pydoclint pydocstyle pyflakes pylint
    pyproject-build pypy pypy3 pyrefly pyright pytest python python2 python3 python3.10 python3.11 python3.12
    python3.13 python3.14 python3.15 python3.8 python3.9 python:compileall python:json.tool python:site
    python:unittest quarto radon rails react-router react-scripts rebar3 rector redocly reek release-it remix revive
    rimraf rolldown rollup rsbuild rspack rspec rubocop ruby ruff rumdl run-clang-tidy run-p run-s runghc rustc
    rustdoc rustfmt rustup rye sass sbt sbtn scalac scalafmt scarb scons selene semantic-release shards shellcheck
    shellspec sherif shfmt shx sips size-limit solhint sort-package-json spago spectral sphinx-autobuild sphinx-build
    sqlc sqlfluff srb stack standard standardrb staticcheck storybook streamlit stringer stylelint stylua
    svelte-check svelte-kit swag swc swift swift-format swiftc swiftformat swiftgen swiftlint symfony tailwindcss tap
    taplo tauri tectonic templ terraform-docs terser textlint tflint tfsec tombi tox trunk ts-node ts-node-esm tsc
    tsc-alias tsd tsdown tsgo tslint tspc tsup tsx tuist turbo twine ty type-coverage typedoc typos typst ultracite
    unbuild uv uvicorn uvu uvx vale vcpkg virtualenv vite vite-node vitepress vitest vsce vscode-test vue-cli-service
    vue-tsc vulture wasm-pack webpack webpack-cli webpack-dev-server wire xcbeautify xcodebuild xcodegen xcpretty
    xcresulttool xcrun xelatex xenon xo yamlfmt yamllint yapf yarn yarnpkg zig zizmor zola`,
  tasks: `
    gmake go-task hk husky inv invoke just lefthook mage make makers mise poe pre-commit prek rake task`,
  network: `
    ab autossh bore cloudflared curl dig drill ftp gpg gpg2 grpcurl hey host http https lftp localtunnel lt mosh mtr
    nc ncat netcat ngrok nmap nslookup oha openssl ping ping6 rsync scp sftp siege socat ssh ssh-add ssh-copy-id
    ssh-keygen ssh-keyscan sshpass telnet tracepath traceroute websocat wget whois wrk wscat xh xhs`,
  services: `
    alembic amplify ansible ansible-playbook ansible-pull ansible-vault argocd atlas aws aws-iam-authenticator
    aws-sso aws-vault aws_signing_helper az bao bcp berglas bq buildah bw cargo-credential-* cdk cdktf chamber
    clickhouse-client cockroach colima cqlsh crane createdb createuser cypher-shell dbmate dcli diesel docker
    docker-compose docker-credential-* doctl doppler drizzle-kit dropdb dropuser duckdb eb eksctl envchain expdp
    firebase flux fly flyctl flyway gcloud gimme-aws-creds git-credential-* gke-gcloud-auth-plugin goose gopass
    granted gsutil hcloud helm heroku htpasswd impdp infisical ipmitool k3d kamal keepassxc-cli keyctl keyring kind
    knex kubectl kubectl-oidc_login kubelogin kustomize kwallet-query ldapadd ldapcompare ldapdelete ldapmodify
    ldapmodrdn ldappasswd ldapsearch ldapwhoami liquibase lpass mariadb mariadb-admin mariadb-check mariadb-dump
    mariadb-import mariadb-show minikube mongo mongodump mongoexport mongoimport mongorestore mongosh mongostat
    mongotop mosquitto_passwd mosquitto_pub mosquitto_sub mysql mysqladmin mysqlcheck mysqldump mysqlimport mysqlsh
    mysqlshow mysqlslap nerdctl netlify nomad ntl oauth2l oc op oras packer pass pg_ctl pg_dump pg_dumpall pg_isready
    pg_restore pgcli podman podman-compose prisma psql pulumi rabbitmqctl railway rbw rclone redis-benchmark
    redis-cli rpcclient sam saml2aws secret-tool security sequelize sequelize-cli serverless skaffold skopeo
    slappasswd sls smbclient smbget sops sqlcmd sqlite3 sqlplus sqlx sst stripe summon supabase systemd-creds
    tailscale teller terraform terraform-credentials-* terragrunt tofu turso typeorm vagrant valkey-cli vault vc
    vercel wrangler`,
  work: `
    acli backlog bd beads br git-gtr git-wt gt gwq jira linear linear-cli linearis phantom screen sesh tea tmux
    tmuxinator tmuxp wezterm workmux wt wtp zellij`,
  agents: `
    aider amp auggie claude claude-code cline codex copilot crush cursor-agent droid gemini gemini-cli kiro-cli
    opencode pi pi-coding-agent piexis qwen`,
};
