import { digest } from '../support/digest.ts';

/** The version of the values' format. */
const V = 'gate1';

/** Every key that the gate stores. Called without its last part, each gives the prefix that lists such keys. */
export const keys = {
  execution: (id: string): string => `${V}/execution/${id}`,
  output: (id: string): string => `${V}/output/${id}`,
  open: (id = ''): string => `${V}/open/${id}`,
  /** The caller `*` stands for all. */
  history: (caller: string, order = ''): string => `${V}/history/${caller}/${order}`,
  idempotency: (caller: string, key: string): string => `${V}/idempotency/${digest(caller, key)}`,
  preview: (caller: string, key: string, command: unknown): string => `${V}/preview/${digest(caller, key, command)}`,
  lease: (holder: string): string => `${V}/lease/${holder}`,
  outbox: (order = ''): string => `${V}/outbox/${order}`,
  slackOutbox: (order = ''): string => `${V}/slack-outbox/${order}`,
  /** Where an execution's message is in Slack. */
  slackMessage: (id: string): string => `${V}/slack-message/${id}`,
  /** A state folder that holds an audit log, and the sign that some gate is answering for it. */
  replica: (id = ''): string => `${V}/replica/${id}`,
  replicaLease: (id: string): string => `${V}/replica-lease/${id}`,
  auditQuery: (replica: string, id = ''): string => `${V}/audit-query/${replica}/${id}`,
  auditAnswer: (id: string): string => `${V}/audit-answer/${id}`,
  caller: (name = ''): string => `${V}/caller/${name}`,
  signIn: (id: string): string => `${V}/sign-in/${digest(id)}`,
  rate: (caller: string): string => `${V}/rate/${caller}`,
  grant: (id = ''): string => `${V}/grant/${id}`,
  /** A session's refusals and its pause. */
  bar: (sessionKey: string, id = ''): string => `${V}/bar/${digest(sessionKey)}/${id}`,
  paused: (sessionKey?: string): string => `${V}/paused/${sessionKey === undefined ? '' : digest(sessionKey)}`,
  streak: (sessionKey: string): string => `${V}/streak/${digest(sessionKey)}`,
};

/** A time as text that sorts in order. */
export function sortable(ms: number): string {
  return String(Math.round(ms)).padStart(14, '0');
}
