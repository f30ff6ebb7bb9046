import { setOf } from '../../words/word.ts';

export const QUERIES = setOf('select with values table from show describe desc explain summarize pivot unpivot');
export const SESSION = setOf('begin start commit end rollback savepoint release use set reset');
export const ADDITIONS = setOf('create insert analyze reindex vacuum checkpoint comment');
export const CHANGES = setOf(`alter backup call cluster discard do exec execute flush grant import kill load lock merge
  optimize prepare reassign refresh rename repair replace restore revoke shutdown system update upsert`);

/** Functions that change nothing, and the keywords and types that a parenthesis may follow. */
export const PURE_CALLS = setOf(`all and any array as between by case cube distinct else except exists explain filter
  from group having ilike in intersect join lateral like limit materialized not on or over rollup row select sets some then
  union using values when where char character decimal numeric timestamp varchar
  abs age array_agg array_length array_to_string avg bool_and bool_or btrim cardinality cast ceil ceiling char_length
  coalesce col_description concat concat_ws convert count curdate current_database current_schema current_setting
  current_user database date date_add date_format date_part date_sub date_trunc datediff day decode dense_rank encode
  extract first_value floor format format_type from_unixtime gen_random_uuid generate_series greatest group_concat hex hour
  if ifnull inet_server_addr inet_server_port initcap instr lag last_value lead least left length ln log lower lpad ltrim
  max md5 median min mod month now ntile nullif obj_description octet_length percentile_cont percentile_disc position power
  quote_ident quote_literal rand random rank regexp_match regexp_matches regexp_replace repeat replace reverse right round
  row_number row_to_json rpad rtrim split_part sqrt stddev string_agg string_to_array strpos substr substring
  substring_index sum timestampdiff timezone trim trunc unix_timestamp unnest upper user variance version year
  pg_backend_pid pg_blocking_pids pg_is_in_recovery pg_postmaster_start_time pg_size_pretty pg_typeof
  epoch list range strftime strptime try_cast typeof`);
export const PURE_FAMILIES =
  /^(jsonb?_(agg|array|build|each|extract|length|object|path|pretty|typeof|unquote)\w*|to_(char|date|jsonb?|number|regclass|timestamp|tsquery|tsvector)|pg_get_\w+|pg_\w+_size|has_\w+_privilege)$/;

export const ACTING_CALLS =
  /^(setval|nextval|set_config|dblink\w*|lo_(import|export|unlink)|sys_(exec|eval)|pg_((terminate|cancel)_backend|reload_conf|promote|drop_\w+|stat_\w*reset\w*|file_\w+))$/;
export const FILE_READERS =
  /^(readfile|load_file|pg_read_(binary_)?file|read_\w+|parquet_\w+|sniff_csv|fsdir|zipfile)$/;
/** SQLite has no stored functions, so all but these are pure. */
export const SQLITE_EXTRAS = setOf('load_extension edit fts3_tokenizer eval');
export const PASSWORD_HASHES =
  setOf(`pg_shadow pg_authid pg_user_mapping pg_user_mappings subconninfo primary_conninfo authentication_string
  decrypted_secrets
  global_priv`);

export const QUERY_PRAGMAS =
  /^(table_x?info|table_list|index_(list|x?info)|foreign_key_(list|check)|(integrity|quick)_check|foreign_keys|busy_timeout|query_only)$/;
export const MAINTENANCE_PRAGMAS = setOf('optimize wal_checkpoint incremental_vacuum');
