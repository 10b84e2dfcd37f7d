/** What the analyzer's specs say, for a rule's pattern, which is not analysed. Its names.test.ts writes this file. */
export const COMMANDS_BY_TRAIT = {
  interpreter: `
    R, Rscript, ash, awk, babel-node, bash, clickhouse-client, cmd.exe, cockroach, cqlsh, createdb, createuser, csh,
    dash, dropdb, dropuser, duckdb, elixir, erl, fish, gawk, ghci, iex, ipython, ipython3, irb, jiti, jshell, julia,
    ksh, lua, luajit, mariadb, mariadb-admin, mariadb-check, mariadb-import, mawk, mksh, mongo, mongoimport,
    mongorestore, mongosh, mysql, mysqladmin, mysqlcheck, mysqlimport, mysqlsh, nawk, node, nodejs, nu, osascript,
    perl, pg_ctl, pg_restore, pgcli, php, powershell, powershell.exe, pry, psql, pwsh, pwsh.exe, pypy, pypy3, python,
    python2, python3, python3.10, python3.11, python3.12, python3.13, python3.14, python3.15, python3.8, python3.9,
    redis-cli, ruby, runghc, sh, sqlcmd, sqlite3, tcsh, ts-node, ts-node-esm, tsx, turso, valkey-cli, vite-node, zsh`,
  wrapper: `
    ., asdf exec, autossh, bfs, builtin, busybox, caffeinate, chronic, command, direnv exec, doas,
    docker compose exec, docker compose run, docker container create, docker container exec, docker container run,
    docker create, docker exec, docker run, docker-compose exec, docker-compose run, dotenv, dotenv run, dotenv-cli,
    dotenv-cli run, dotenvx run, env, env-cmd, eval, exec, find, flock, fnm exec, gfind, goenv exec, gstdbuf, gtime,
    gtimeout, gvm exec, gxargs, ionice, jenv exec, kubectl exec, mosh, nerdctl compose exec, nerdctl compose run,
    nerdctl container create, nerdctl container exec, nerdctl container run, nerdctl create, nerdctl exec,
    nerdctl run, nice, nodenv exec, nohup, nvm exec, oc exec, parallel, pkexec, podman compose exec,
    podman compose run, podman container create, podman container exec, podman container run, podman create,
    podman exec, podman run, podman-compose exec, podman-compose run, pyenv exec, rbenv exec, run0, runuser, rvm exec,
    sdk exec, setsid, source, ssh, sshpass, stdbuf, su, sudo, sudoedit, taskset, time, timeout, unbuffer, volta exec,
    watch, xargs, xvfb-run`,
  runner: `
    bun, bun exec, bun run, bun x, bundle exec, bundler exec, bunx, composer exec, composer run, composer run-script,
    conda run, deno, deno eval, deno repl, deno run, deno serve, deno task, deno x, gmake, go run, go-task, hatch run,
    just, make, mamba run, micromamba run, mise exec, mise r, mise run, mise t, mise t r, mise t run, mise task,
    mise task r, mise task run, mise tasks, mise tasks r, mise tasks run, mise w, mise watch, mise x, npm exec,
    npm rum, npm run, npm run-script, npm urn, npm x, npx, nx exec, nx run, pdm run, pipenv run, pipx run, pixi run,
    pnpm, pnpm dlx, pnpm exec, pnpm run, pnpm run-script, pnpx, poetry run, rake, rye run, task, turbo run,
    turbo watch, uv run, uv tool run, uvx, yarn, yarn dlx, yarn exec, yarn run, yarnpkg, yarnpkg dlx, yarnpkg exec,
    yarnpkg run`,
};
