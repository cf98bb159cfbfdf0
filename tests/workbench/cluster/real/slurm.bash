# A real Slurm on this machine: the cluster "miner" of several slurmd, and the cluster "login" where nothing
# runs, with all their files in one folder. To be sourced, by root.
# shellcheck shell=bash

# start_slurm FOLDER NODES: each node has one core. Slurm's commands then talk to "miner"; with
# FOLDER/login.conf for SLURM_CONF, to "login".
start_slurm() {
  slurm=$1
  local nodes=$2 node
  mkdir -p "$slurm"/{state,login-state}
  chmod 755 "$slurm"
  head -c 1024 /dev/urandom >"$slurm/munge.key"
  chmod 600 "$slurm/munge.key"
  munged --force --key-file="$slurm/munge.key" --socket="$slurm/munge.socket" --pid-file="$slurm/munged.pid" \
    --log-file="$slurm/munged.log" --seed-file="$slurm/munge.seed"
  export SLURM_CONF=$slurm/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=miner
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=17817
SlurmUser=root
AuthInfo=socket=$slurm/munge.socket,cred_expire=5
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePort=17819
AccountingStoragePass=$slurm/munge.socket
StateSaveLocation=$slurm/state
SlurmctldPidFile=$slurm/slurmctld.pid
SlurmctldLogFile=$slurm/slurmctld.log
SlurmdPidFile=$slurm/%n.pid
SlurmdLogFile=$slurm/%n.log
SlurmdSpoolDir=$slurm/%n
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdTimeout=10
ReturnToService=2
KillWait=5
NodeName=node[1-$nodes] NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=[17821-$((17820 + nodes))] CPUs=1 RealMemory=12000
PartitionName=all Nodes=ALL Default=YES
END
  sed 's/^ClusterName=.*/ClusterName=login/; s/=17817/=17816/; s/Port=\[[^ ]*/State=FUTURE/
    s,/state$,/login-state,; s,/slurmctld\.,/login.,' "$SLURM_CONF" >"$slurm/login.conf"
  start_accounting
  slurmctld -c
  SLURM_CONF=$slurm/login.conf slurmctld -c
  for ((node = 1; node <= nodes; ++node)); do start_node "node$node"; done
  until [[ $(sinfo --noheader --states=idle --format=%D 2>/dev/null) == "$nodes" ]]; do sleep 0.5; done
}

# Clusters find each other through slurmdbd and its database.
start_accounting() {
  export MYSQL_UNIX_PORT=$slurm/mariadb.socket
  local database=(--no-defaults --user=root --datadir="$slurm/mariadb")
  mariadb-install-db "${database[@]}" --skip-test-db >"$slurm/mariadb.log" 2>&1
  mariadbd "${database[@]}" --skip-networking --socket="$MYSQL_UNIX_PORT" --pid-file="$slurm/mariadb.pid" \
    >>"$slurm/mariadb.log" 2>&1 &
  until [[ -S $MYSQL_UNIX_PORT ]]; do sleep 0.5; done
  install -m 600 /dev/stdin "$slurm/slurmdbd.conf" <<END
AuthInfo=socket=$slurm/munge.socket
DbdHost=localhost
DbdPort=17819
SlurmUser=root
PidFile=$slurm/slurmdbd.pid
LogFile=$slurm/slurmdbd.log
StorageType=accounting_storage/mysql
StorageUser=root
END
  slurmdbd
  until sacctmgr list cluster >/dev/null 2>&1; do sleep 0.5; done
}

start_node() {
  mkdir -p "$slurm/$1"
  slurmd -c -N "$1"
}

# processes_of JOB: its slurmstepd and all below.
processes_of() {
  local all next
  next=$(pgrep -d, -f "^slurmstepd: \[$1\.")
  while [[ -n $next ]]; do
    all+=" ${next//,/ }"
    next=$(pgrep -d, -P "$next" || true)
  done
  echo "${all-}"
}

# kill_node NODE: as a power cut would.
kill_node() {
  local job
  job=$(squeue --noheader --nodelist="$1" --states=running --format=%A)
  # shellcheck disable=SC2046
  kill -KILL "$(<"$slurm/$1.pid")" $(processes_of "$job")
}

stop_slurm() {
  scancel --partition=all || true
  sleep 2
  local daemon
  for daemon in "$slurm"/{node*,slurmctld,login,slurmdbd,mariadb,munged}.pid; do
    daemon=$(<"$daemon")
    while kill "$daemon" 2>/dev/null; do sleep 0.5; done
  done
}
