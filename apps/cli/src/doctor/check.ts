export interface Diagnosis {
  /** `off`: optional, and not set up. */
  readonly state: 'ok' | 'off' | 'warn' | 'fail';
  readonly detail: string;
  readonly mend?: string;
}

export interface DoctorCheck extends Diagnosis {
  readonly subject: string;
}

/** An examination that throws has failed, and `mend` says what to do about that. */
export async function check(
  subject: string,
  mend: string,
  examine: () => Promise<Diagnosis> | Diagnosis,
): Promise<DoctorCheck> {
  try {
    return { subject, ...(await examine()) };
  } catch (error) {
    return { subject, state: 'fail', detail: (error as Error).message, mend };
  }
}
