import { type Program, programsIn } from '../../spec/index.ts';
import * as documents from './documents.ts';
import * as ffmpeg from './ffmpeg.ts';
import * as images from './images.ts';

export const MEDIA: readonly Program[] = programsIn(documents, ffmpeg, images);
