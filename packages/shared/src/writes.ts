/**
 * What a call may put into a file, or into the files below a folder. With no `text`, `from` or `edits`, that is not
 * known. It may hold anything, so it is never stored or sent.
 */
export interface Write {
  readonly path: string;
  readonly appends?: boolean;
  /** Set if it may make files of any name below the path, as an archive or a clone does. */
  readonly unpacks?: boolean;
  readonly text?: string;
  /** The file or folder that is copied, moved or linked here. */
  readonly from?: string;
  readonly edits?: readonly { readonly oldText: string; readonly newText: string }[];
}
